name: Test and publish

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          # The benchmarks take 0.1.0 from the history.
          fetch-depth: 0
      - uses: actions/setup-python@v7
        with:
          # The last one is the default.
          python-version: |
            3.10
            3.15
            3.11
      - name: Offer the runner's Chrome as chromium
        run: sudo ln -sf "$(command -v google-chrome)" /usr/local/bin/chromium
      - run: bash .ci/run

  pure-wheel:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: checks
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: pipx run build
      - name: Check that the tag is the version
        run: test -f "dist/hearts_rules-${GITHUB_REF_NAME#v}-py3-none-any.whl"
      - uses: actions/upload-artifact@v7
        with:
          name: dist-pure
          path: dist/

  compiled-wheels:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: checks
    strategy:
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - run: pipx run cibuildwheel --output-dir dist
      - uses: actions/upload-artifact@v7
        with:
          name: dist-${{ matrix.os }}
          path: dist/

  publish:
    needs: [pure-wheel, compiled-wheels]
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: dist-*
          path: dist
          merge-multiple: true
      - uses: pypa/gh-action-pypi-publish@release/v1
