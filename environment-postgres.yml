# The database of ./run cluster and of the tests.
name: steadyframe-postgres
channels:
  - conda-forge
  - nodefaults
dependencies:
  - postgresql=18.6
