# Starts each launcher on a machine with no uv, twice, as a double click would.
name: Launchers

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  start:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, launcher: cmd //c Konchinka-Windows.bat }
          - { os: windows-11-arm, launcher: cmd //c Konchinka-Windows.bat }
          - { os: macos-latest, launcher: ./Konchinka-macOS.command }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - shell: bash
        run: |
          ${{ matrix.launcher }} > first.log 2>&1 < /dev/null &
          trap 'cat first.log' EXIT
          curl --fail --retry 100 --retry-delay 5 --retry-all-errors http://127.0.0.1:8000/healthz
          curl --fail --json '{"name": "Friday"}' http://127.0.0.1:8000/api/v1/clubs
          ${{ matrix.launcher }} < /dev/null | tee second.log
          grep "already running" second.log
