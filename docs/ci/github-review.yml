name: heal review
on: [pull_request, merge_group]
permissions:
  contents: read
jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: npm ci
      - uses: OWNER/heal@COMMIT
        with:
          min-coverage: 80
