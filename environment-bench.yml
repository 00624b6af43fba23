# What the server's load benchmark runs on.
name: steadyframe-bench
channels:
  - conda-forge
  - nodefaults
dependencies:
  - nodejs=24.16.0
