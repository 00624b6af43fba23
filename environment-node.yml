# What the load benchmark and the glTF validator run on.
name: steadyframe-node
channels:
  - conda-forge
  - nodefaults
dependencies:
  - nodejs=24.16.0
