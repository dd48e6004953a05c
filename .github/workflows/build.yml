# This workflow has not been run.
name: Build
on: [push, pull_request]
permissions:
  contents: read
jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, test: scripts/test, package: scripts/package }
          - { os: windows-2025, test: 'scripts\test.cmd', package: 'scripts\package.cmd windows-x64 $env:JAVA_HOME' }
          - { os: macos-15, test: scripts/test, package: 'scripts/package macos-arm64 "$JAVA_HOME"' }
          - { os: macos-15-intel, test: scripts/test, package: 'scripts/package macos-x64 "$JAVA_HOME"' }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - name: Test
        run: ${{ matrix.test }}
      - name: Package
        if: ${{ !cancelled() }}
        run: ${{ matrix.package }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: backlot-${{ matrix.os }}
          path: |
            target/backlot-*.zip
            target/package/*.deb
