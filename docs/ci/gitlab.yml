.heal:
  image: node:22
  variables:
    GIT_DEPTH: '0'
    GIT_AUTHOR_NAME: heal
    GIT_AUTHOR_EMAIL: heal@example.invalid
    GIT_COMMITTER_NAME: heal
    GIT_COMMITTER_EMAIL: heal@example.invalid
  before_script:
    - npm install --global "$HEAL_PACKAGE"

heal-review:
  extends: .heal
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - base="$(mktemp -d)"
    - git worktree add --detach "$base" "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
    - (cd "$base" && npm ci && heal coverage)
    - npm ci
    - heal coverage
    - failed=0
    - >
      heal diff "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --base-coverage "$base/coverage/lcov.info"
      --fail-on regressed --min-coverage 80 || failed=1
    - heal vet --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA" || failed=1
    - heal mutate --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --changed-lines --time-budget 10m || failed=1
    - exit "$failed"

heal-recheck:
  extends: .heal
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  script:
    - npm ci
    - heal prove --landed

heal-generate:
  extends: .heal
  rules:
    - if: $CI_PIPELINE_SOURCE == "web"
  parallel: 4
  timeout: 1h
  variables:
    # The script ends before the job does, which leaves time to hand over what has landed.
    RUNNER_SCRIPT_TIMEOUT: 50m
  script:
    - npm ci
    # Exit 1 asks a person to read the log. What landed is proved all the same.
    - heal tests --yes --commit --top 20 --time-budget 40m --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" || [ $? -eq 1 ]
  after_script:
    - git format-patch --binary --output-directory "heal-patches/$CI_NODE_INDEX" "$CI_COMMIT_SHA"
  artifacts:
    when: always
    paths: [heal-patches]

# HEAL_PUSH_URL holds a token that may write. Limit that variable to the environment named here.
heal-branch:
  extends: .heal
  rules:
    - if: $CI_PIPELINE_SOURCE == "web"
      when: always
  needs: [heal-generate]
  environment: heal-branch
  before_script: []
  script:
    - failed=0
    - |
      for patch in heal-patches/*/*.patch; do
        [ -e "$patch" ] || continue
        git am --3way --keep-cr "$patch" || { git am --abort || true; echo "Left out $patch"; failed=1; }
      done
    - >
      if [ "$(git rev-parse HEAD)" != "$CI_COMMIT_SHA" ];
      then git push "$HEAL_PUSH_URL" "HEAD:refs/heads/heal/tests-$CI_PIPELINE_ID"; fi
    - exit "$failed"
