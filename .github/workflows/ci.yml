name: ci
on: [push, pull_request]
permissions:
  contents: read
jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # go install needs the history
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
      # Ubuntu blocks the sandbox of a browser that it did not package.
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: bash .ci/run
