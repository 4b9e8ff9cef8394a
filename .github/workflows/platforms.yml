# Tests on real Windows and macOS. Linux, and everything that needs a browser, is left to .ci/run.
name: Windows and macOS

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, pango: false }
          - { os: macos-latest, pango: false }
          - { os: macos-latest, pango: true }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # some tests read the first release from the history
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - if: ${{ matrix.pango }}
        run: brew install pango
      - name: Install as the README says, and build in an empty folder
        shell: bash
        run: |
          python -m pip install uv
          uv tool install --compile-bytecode --python 3.12 .
          mkdir "$RUNNER_TEMP/class 7" && cd "$RUNNER_TEMP/class 7"
          "$(uv tool dir --bin)/dicebook" build
          test -s out/site/print/book.pdf
      - name: Test
        shell: bash
        run: |
          python -m pip install --editable '.[dev]'
          unset CI # so that a test which needs Pango, Chromium or a font is skipped without it
          python -m pytest --numprocesses auto --dist worksteal
