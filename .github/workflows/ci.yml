name: Test and publish

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  # A run by hand builds and tests every wheel, and publishes nothing.
  workflow_dispatch:

permissions:
  contents: read

env:
  # setup.py makes the links of the PyPI page from these.
  HEARTS_REPOSITORY_URL: ${{ github.server_url }}/${{ github.repository }}
  HEARTS_COMMIT: ${{ github.sha }}
  # Set this variable of the repository once the manual is hosted.
  HEARTS_MANUAL_URL: ${{ vars.MANUAL_URL }}
  CIBW_ENVIRONMENT_PASS_LINUX: HEARTS_REPOSITORY_URL HEARTS_COMMIT HEARTS_MANUAL_URL

jobs:
  checks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          # .ci/run installs from this checkout's git URL, and pip's partial clone of a shallow one can loop.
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
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    needs: checks
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: pipx run build
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test -f "dist/hearts_rules-${GITHUB_REF_NAME#v}-py3-none-any.whl"
      - uses: actions/upload-artifact@v7
        with:
          name: dist-pure
          path: dist/

  compiled-wheels:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    needs: checks
    strategy:
      fail-fast: false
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
    if: github.event_name == 'push' && github.ref_type == 'tag'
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
