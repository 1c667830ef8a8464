name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: npm ci && npm run lint && npm run typecheck && npm test
  action:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: ./
        with:
          command: node dist/cli.js serve --era dual
          args: |
            --strict
            --baseline-env BOOKSHOP_PAGE_SIZE=1000
