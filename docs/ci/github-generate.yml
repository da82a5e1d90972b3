name: heal generate
on: workflow_dispatch
permissions:
  contents: read
env:
  GIT_AUTHOR_NAME: heal
  GIT_AUTHOR_EMAIL: heal@example.invalid
  GIT_COMMITTER_NAME: heal
  GIT_COMMITTER_EMAIL: heal@example.invalid
jobs:
  generate:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
      SHARDS: ${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - run: npm ci
      - uses: OWNER/heal@COMMIT
        with:
          checks: none
      # Exit 1 asks a person to read the log. What landed is proved all the same.
      - run: heal tests --yes --commit --top 20 --time-budget 40m --shard "$SHARD/$SHARDS" || [ $? -eq 1 ]
        timeout-minutes: 50
      - run: git format-patch --binary --output-directory "$RUNNER_TEMP/patches/$SHARD" "$GITHUB_SHA"
        if: ${{ !cancelled() }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: patches-${{ matrix.shard }}
          path: ${{ runner.temp }}/patches
          if-no-files-found: ignore
  # The only job that may write runs none of the project's code.
  branch:
    needs: generate
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: ${{ runner.temp }}/patches
          merge-multiple: true
      - name: Push every commit that applies to one branch
        run: |
          failed=0
          for patch in "$RUNNER_TEMP"/patches/*/*.patch; do
            [ -e "$patch" ] || continue
            git am --3way --keep-cr "$patch" || { git am --abort || true; echo "Left out $patch"; failed=1; }
          done
          if [ "$(git rev-parse HEAD)" != "$GITHUB_SHA" ]; then
            git push origin "HEAD:refs/heads/heal/tests-$GITHUB_RUN_ID"
          fi
          exit "$failed"
