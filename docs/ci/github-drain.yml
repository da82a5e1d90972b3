name: heal drain
on: workflow_dispatch
permissions:
  contents: read
env:
  GIT_AUTHOR_NAME: heal
  GIT_AUTHOR_EMAIL: heal@example.invalid
  GIT_COMMITTER_NAME: heal
  GIT_COMMITTER_EMAIL: heal@example.invalid
jobs:
  drain:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
      SHARDS: 4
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
      - name: Write and prove tests
        run: |
          npm ci
          # Exit 1 asks a person to read the log. What landed is proved all the same.
          heal tests --yes --commit --top 20 --shard "$SHARD/$SHARDS" || [ $? -eq 1 ]
          mkdir -p "$RUNNER_TEMP/patches"
          git format-patch --stdout --binary "$GITHUB_SHA" > "$RUNNER_TEMP/patches/$SHARD.patch"
      - uses: actions/upload-artifact@v4
        with:
          name: patches-${{ matrix.shard }}
          path: ${{ runner.temp }}/patches
  # The only job that may write runs none of the project's code.
  branch:
    needs: drain
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: ${{ runner.temp }}/patches
          merge-multiple: true
      - name: Push one branch
        run: |
          for patch in "$RUNNER_TEMP"/patches/*.patch; do
            if [ -s "$patch" ]; then git am --keep-cr "$patch"; fi
          done
          if [ "$(git rev-parse HEAD)" != "$GITHUB_SHA" ]; then
            git push origin "HEAD:refs/heads/heal/tests-$GITHUB_RUN_ID"
          fi
