name: heal recheck
on:
  schedule:
    - cron: '17 4 * * 1'
  workflow_dispatch:
permissions:
  contents: read
jobs:
  recheck:
    runs-on: ubuntu-latest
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
      - name: Prove the landed tests again
        run: |
          npm ci
          heal prove --landed
