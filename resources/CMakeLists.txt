# Compiles the worlds, the editor's guide, the icon and the shaders into the program.

add_library(resources OBJECT)
target_link_libraries(resources PRIVATE Qt6::Core)

file(GLOB_RECURSE files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS editor/* worlds/* shaders/*)
qt_add_resources(resources files FILES ${files} steadyframe.svg)
