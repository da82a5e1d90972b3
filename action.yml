name: heal
description: Reports changed-line coverage, weakened tests, surviving mutants and changed behaviour. It needs read access only.
branding:
  icon: check-circle
  color: green

inputs:
  checks:
    description: Any of coverage, tests, behaviour and mutants. With none, it only puts heal on PATH for later steps.
    default: coverage, tests, behaviour, mutants
  fail-on:
    description: Any of weakened-tests, changed-behaviour (that no test notices) and incomplete (any check), or none.
    default: weakened-tests
  min-coverage:
    description: Fail unless tests run this percentage of the changed lines.
  min-mutation-score:
    description: Fail unless the suite notices this percentage of the mutants on the changed lines.
  time-budget:
    description: For all the checks together, such as 90s, 20m or 1h.
    default: 20m
  working-directory:
    description: Review only the changes in this folder of the checkout.
    default: .
  base:
    description: The branch, tag or commit to compare with. By default the event tells.
  unconfined:
    description: Let mutants change anything. Only for a runner that is thrown away, and on which heal cannot confine them.
    default: 'false'
  token:
    description: Reads the base's commits where the checkout lacks them. The step that runs your tests does not get it.
    default: ${{ github.token }}

outputs:
  result:
    description: passed or failed.
    value: ${{ steps.review.outputs.result }}
  complete:
    description: false if a check could not look at all that it should have.
    value: ${{ steps.review.outputs.complete }}
  base:
    description: The commit that was compared with.
    value: ${{ steps.base.outputs.base }}
  coverage:
    description: The percentage of the changed lines that tests run. Like each figure, it is empty when it is not known.
    value: ${{ steps.review.outputs.coverage }}
  weakened-tests:
    description: How many edits weaken a test.
    value: ${{ steps.review.outputs.weakened-tests }}
  behaviour-changes:
    description: How many differences in behaviour no test notices.
    value: ${{ steps.review.outputs.behaviour-changes }}
  surviving-mutants:
    description: How many mutants on the changed lines tests run and do not notice.
    value: ${{ steps.review.outputs.surviving-mutants }}
  mutation-score:
    description: The percentage of the mutants on the changed lines that the suite notices.
    value: ${{ steps.review.outputs.mutation-score }}
  summary-file:
    description: The path of a copy of the job summary.
    value: ${{ steps.review.outputs.summary-file }}

runs:
  using: composite
  steps:
    - name: Build heal
      id: build
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: bash "$GITHUB_ACTION_PATH/scripts/build-action.sh"

    - name: Find the base
      id: base
      if: inputs.checks != 'none'
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        HEAL_BUILD: ${{ steps.build.outputs.folder }}
        HEAL_INPUT_BASE: ${{ inputs.base }}
        HEAL_INPUT_TOKEN: ${{ inputs.token }}
      run: exec "$HEAL_BUILD/node" "$HEAL_BUILD/dist/action-base.cjs"

    - name: Review the change
      id: review
      if: inputs.checks != 'none'
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        HEAL_BUILD: ${{ steps.build.outputs.folder }}
        HEAL_INPUT_BASE: ${{ steps.base.outputs.base }}
        HEAL_INPUT_CHECKS: ${{ inputs.checks }}
        HEAL_INPUT_FAIL_ON: ${{ inputs.fail-on }}
        HEAL_INPUT_MIN_COVERAGE: ${{ inputs.min-coverage }}
        HEAL_INPUT_MIN_MUTATION_SCORE: ${{ inputs.min-mutation-score }}
        HEAL_INPUT_TIME_BUDGET: ${{ inputs.time-budget }}
        HEAL_INPUT_UNCONFINED: ${{ inputs.unconfined }}
      run: exec "$HEAL_BUILD/node" "$HEAL_BUILD/dist/action-review.cjs"
