# Clang, for libFuzzer. It builds against the libraries of environment.yml.
name: steadyframe-fuzz
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangxx=22.1.0
  - compiler-rt=22.1.0
