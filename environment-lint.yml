# The linters. Solved together with Qt, clang-tools silently falls back to version 10.
name: steadyframe-lint
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22.1.0
  - clang=22.1.0
  - biome=2.4.10
  - shellcheck=0.11.0
  - ruff=0.16.9
