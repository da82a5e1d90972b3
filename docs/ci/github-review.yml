name: heal review
on: pull_request
permissions:
  contents: read
jobs:
  review:
    runs-on: ubuntu-latest
    env:
      BASE: origin/${{ github.base_ref }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install heal
        run: npm install --global "$HEAL_PACKAGE"
        env:
          HEAL_PACKAGE: ${{ vars.HEAL_PACKAGE }}
      - name: Measure the base
        run: |
          git worktree add --detach "$RUNNER_TEMP/base" "$(git merge-base HEAD "$BASE")"
          cd "$RUNNER_TEMP/base"
          npm ci
          heal coverage
      - name: Measure the change
        run: |
          npm ci
          heal coverage
      - name: Compare
        run: |
          heal diff "$BASE" --base-coverage "$RUNNER_TEMP/base/coverage/lcov.info" \
            --fail-on regressed --min-coverage 80 --format markdown >> "$GITHUB_STEP_SUMMARY"
      - name: Look for weakened tests
        if: ${{ !cancelled() }}
        run: heal vet --base "$BASE"
