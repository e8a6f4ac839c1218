# Builds and tests what a release holds. A tag such as v0.2.0 also makes a draft release of it.
# This has been checked with actionlint, and has never been run. docs/releases.md describes it.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  CARGO_INCREMENTAL: "0"

jobs:
  site:
    name: The static editor, and the licences
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup target add wasm32-unknown-unknown
      - run: cargo run --locked --package floorsight-site
      - name: Test it in Chrome and Firefox
        env:
          FLOORSIGHT_HOST: static
          CHROMIUM: /usr/bin/google-chrome
        run: |
          npm --prefix tests/browser ci --no-audit --no-fund
          node --test tests/browser/static.test.js
          FLOORSIGHT_BROWSER=firefox node --test tests/browser/static.test.js
      - name: Pack it
        run: |
          mkdir dist
          cp target/site/licences.txt dist
          (cd target && zip --recurse-paths ../dist/floorsight-site.zip site)
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: dist

  native:
    name: The command and the wheel for ${{ matrix.name }}
    needs: site
    strategy:
      fail-fast: false
      matrix:
        include:
          # What is built on this old C library runs on every later one.
          - name: linux-x86_64
            os: ubuntu-24.04
            container: quay.io/pypa/manylinux_2_28_x86_64
          # The command then needs no Visual C++ runtime.
          - name: windows-x86_64
            os: windows-2025
            flags: -Ctarget-feature=+crt-static
          - name: macos-arm64
            os: macos-15
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    env:
      RUSTFLAGS: ${{ matrix.flags }}
      NAME: floorsight-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
      - if: ${{ !matrix.container }}
        uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - if: ${{ matrix.container }}
        run: |
          python3.11 -m venv /opt/venv
          echo /opt/venv/bin >> "$GITHUB_PATH"
      - run: python -m pip install --requirement .ci/requirements.txt
      - uses: actions/download-artifact@v4
        with:
          name: site
          path: target/from-site
      - run: cargo test --locked
      - name: Build the command
        run: |
          cargo build --locked --release
          mkdir dist "$NAME"
          cp -R "target/release/floorsight${{ runner.os == 'Windows' && '.exe' || '' }}" "$NAME"
          cp -R README*.md CHANGELOG.md LICENSE docs examples target/from-site/licences.txt "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "dist/$NAME.zip" "$NAME"; else tar czf "dist/$NAME.tar.gz" "$NAME"; fi
      - name: Build the wheel, and test it
        run: |
          cp target/from-site/licences.txt python/floorsight
          maturin build --release --compatibility pypi --out dist
          python -m pip install --no-deps dist/*.whl
          python -m pytest --quiet
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist

  draft:
    name: A draft release
    if: ${{ github.ref_type == 'tag' }}
    needs: native
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
          path: dist
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "See CHANGELOG.md." dist/*
