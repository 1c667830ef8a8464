name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: npm ci && npm run lint && npm run typecheck && npm test
  # Many tests need ps, sh and POSIX signals, so Windows runs those that do not, and checks the reference server.
  windows:
    runs-on: windows-latest
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: npm ci && npm run lint && npm run typecheck
      - run: npx vitest run --project main tests/wire tests/secrets
      - run: npm run test:windows
      - run: node dist/cli.js --strict -- node dist/cli.js serve --era dual
      - run: node dist/cli.js --strict --start 'node dist/cli.js serve --http 8931' http://127.0.0.1:8931/mcp
  action:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: ./
        with:
          command: node dist/cli.js serve --era dual
          args: |
            --strict
            --baseline-env BOOKSHOP_PAGE_SIZE=1000
