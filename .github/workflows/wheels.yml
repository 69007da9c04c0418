name: Wheels

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheels:
    # cibuildwheel stops at its first failure, so each platform, C library and kind of Python has a job of its own.
    name: ${{ matrix.target.platform }}, ${{ matrix.python.kind }}
    runs-on: ${{ matrix.target.runner }}
    strategy:
      fail-fast: false
      matrix:
        # Each runner builds for its own processor, so that every wheel is tested natively.
        target:
          - { platform: manylinux_x86_64, runner: ubuntu-latest }
          - { platform: musllinux_x86_64, runner: ubuntu-latest }
          - { platform: manylinux_aarch64, runner: ubuntu-24.04-arm }
          - { platform: musllinux_aarch64, runner: ubuntu-24.04-arm }
          - { platform: macosx_x86_64, runner: macos-15-intel }
          - { platform: macosx_arm64, runner: macos-latest }
          - { platform: win_amd64, runner: windows-latest }
        python:
          - { kind: gil, tags: "cp3??" }
          - { kind: free-threaded, tags: "cp3??t" }
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install "cibuildwheel~=4.4"
      - run: python -m cibuildwheel --config-file cibuildwheel.toml --archs native --output-dir wheelhouse
        env:
          CIBW_BUILD: ${{ matrix.python.tags }}-${{ matrix.target.platform }}
      # A wheel reaches the folder only after its tests, so any that is there after a failure is good.
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: wheels-${{ matrix.target.platform }}-${{ matrix.python.kind }}
          overwrite: true  # A job may be run again.
          path: wheelhouse/*.whl
          if-no-files-found: error

  sdist:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install build
      - run: python -m build --sdist --outdir wheelhouse
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: ls "wheelhouse/fastgrid-${GITHUB_REF_NAME#v}.tar.gz"
      - run: python tools/check_install.py sdist
      - uses: actions/upload-artifact@v6
        with:
          name: sdist
          overwrite: true
          path: wheelhouse/*.tar.gz
          if-no-files-found: error

  release:
    needs: [wheels, sdist]
    # It runs even if a platform failed. Run that job again, and this one adds its wheels.
    if: ${{ !cancelled() && github.ref_type == 'tag' && needs.sdist.result == 'success' }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v6
        with:
          path: wheelhouse
          merge-multiple: true
      - name: Draft the release, unless an earlier run did
        run: |
          notes="See the [changelog]($GITHUB_SERVER_URL/$GH_REPO/blob/$GITHUB_REF_NAME/CHANGELOG.md)."
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --draft --verify-tag -n "$notes"
      - run: gh release upload "$GITHUB_REF_NAME" wheelhouse/* --clobber
      - run: gh release edit "$GITHUB_REF_NAME" --draft=false
