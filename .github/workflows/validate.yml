name: Validate the course

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  everything:
    runs-on: ubuntu-latest
    # Debian, because its browser and Weka packages are the ones that the tests compare with.
    container: python:3.11-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - run: git config --global --add safe.directory "$PWD"
      - run: .ci/run

  readme:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: astral-sh/setup-uv@v7
      - run: uv run pytest

  # The container above has no micromamba, so the last step of .ci/run is run here.
  conda:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
        with:
          environment-file: environment.yml
      - run: pytest -q notebooks/solutions notebooks/labs/solutions
        shell: bash -el {0}
