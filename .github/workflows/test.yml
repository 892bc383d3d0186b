name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: 0
  CARGO_PROFILE_DEV_DEBUG: false

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - name: Check out links as links
        if: runner.os == 'Windows'
        run: git config --global core.symlinks true
      - uses: actions/checkout@v4
      - name: Install the oldest Rust that Neap supports
        run: |
          rustup toolchain install 1.95 --profile minimal
          rustup default 1.95
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cargo/registry
            target
          key: ${{ runner.os }}-${{ hashFiles('Cargo.lock') }}
      # It also installs the system's libraries, a software GPU and a virtual display.
      - name: Build and test
        if: runner.os == 'Linux'
        run: ./dev test --locked
      - name: Install the debugger's test client
        if: runner.os != 'Linux'
        run: npm ci --prefix tests/debugger --ignore-scripts
      # Windows has a software GPU of its own. The tests that need X11 are compiled on Linux alone.
      - name: Build and test
        if: runner.os != 'Linux'
        run: cargo test --workspace --no-fail-fast --locked
      - name: Build without the features
        run: cargo check --package neap --no-default-features --locked
