name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  ci:
    # Later images lack libpcre3-dev, which nodegit compiles against.
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          # The install suite clones this checkout and derives a release from its history.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          cache: npm
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: ${{ runner.temp }}/micromamba-bin/micromamba
          init-shell: none
      - name: Put micromamba on PATH
        run: echo "$RUNNER_TEMP/micromamba-bin" >> "$GITHUB_PATH"
      - name: Keep the compiled nodegit, which takes about 8 minutes to build
        uses: actions/cache@v4
        with:
          path: ~/.cache/workflow-status
          key: nodegit-ubuntu-24.04-node20-${{ hashFiles('libs/git-reader/package.json') }}
      - run: .ci/run
      - name: Annotate the roadmap
        if: ${{ !cancelled() }}
        run: node packages/cli/bin/workflow-status.js check --strict --format github
