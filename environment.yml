# The toolchain and libraries that ./run builds with.
name: steadyframe
channels:
  - conda-forge
  - nodefaults
dependencies:
  - qt6-main=6.10.0
  - qt6-quick3d=6.10.0
  - bullet-cpp=3.25
  - glm=1.0.3
  - tomlplusplus=3.3.0
  - libpng=1.6.59
  - zlib=1.3.2
  - openssl=3.6.5
  - draco=1.5.7
  - meshoptimizer=1.0.1
  - nlohmann_json=3.12.0
  - libsqlite=3.53.4
  - libpq=18.1
  - cli11=2.7.2
  - sdl3=3.4.12
  - font-inter=4.1
  - cxx-compiler=2.0.0
  - gxx=15.3.0
  - cmake=4.2.3
  - ninja=1.13.2
  - ccache=4.14
  # Without these five, CMake does not find Qt6Gui.
  - libgl-devel=1.7.0
  - libegl-devel=1.7.0
  - libopengl-devel=1.7.0
  - libglx-devel=1.7.0
  - libvulkan-headers=1.4.341.0
