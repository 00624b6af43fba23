set(QT_NO_PRIVATE_MODULE_WARNING ON)
find_package(Qt6 6.10 REQUIRED COMPONENTS
    Core Network Svg WebSockets Widgets Quick Quick3D
    GuiPrivate QuickPrivate Quick3DPrivate Quick3DRuntimeRenderPrivate)
find_package(CLI11 REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_package(PostgreSQL 17 REQUIRED)
find_package(SDL3 REQUIRED)
qt_standard_project_setup(REQUIRES 6.10)

add_subdirectory(../resources resources)

# All that the server needs. It links no GUI module, and nothing of core that draws or streams.
file(GLOB room_sources CONFIGURE_DEPENDS platform/* text/* files/* net/* store/* server/*)
list(FILTER room_sources EXCLUDE REGEX "platform/Desktop\\.")
set(build_source ${CMAKE_CURRENT_BINARY_DIR}/Build.cpp)
add_custom_target(build_name BYPRODUCTS ${build_source} VERBATIM COMMAND ${CMAKE_COMMAND}
    -DVERSION=${PROJECT_VERSION} -DOUT=${build_source} -P ${CMAKE_CURRENT_SOURCE_DIR}/Build.cmake)
set_source_files_properties(${build_source} PROPERTIES SKIP_AUTOGEN ON SKIP_PRECOMPILE_HEADERS ON)
qt_add_library(room STATIC ${room_sources} ${build_source})
compile_by_folder(room ${room_sources})
target_include_directories(room PUBLIC .)
target_link_libraries(room PUBLIC core_room core_database Qt6::WebSockets PRIVATE OpenSSL::SSL)
target_precompile_headers(room PRIVATE
    <expected> <filesystem> <format> <glm/glm.hpp> <QTimer> <QVariant> <QWebSocket>)

# What only steadyframe-server has, so that the window does not load PostgreSQL's library.
file(GLOB daemon_sources CONFIGURE_DEPENDS daemon/*)
add_library(daemon STATIC ${daemon_sources})
compile_by_folder(daemon ${daemon_sources})
target_link_libraries(daemon PUBLIC room PRIVATE CLI11::CLI11 PostgreSQL::PostgreSQL)

add_executable(steadyframe-server server_main.cpp)
target_link_libraries(steadyframe-server PRIVATE daemon $<TARGET_OBJECTS:resources>)
add_dependencies(steadyframe-server resources)

# Everything else but main(), so that the tests run the same code.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS */*.cpp */*.h)
list(REMOVE_ITEM sources ${room_sources} ${daemon_sources})
qt_add_library(app STATIC ${sources})
compile_by_folder(app ${sources})
# The generated QML registration includes these folders' headers by their bare names.
target_include_directories(app PUBLIC . PRIVATE menu viewport)
target_link_libraries(app
    PUBLIC core_editing core_bots core_capture core_gate core_pilots core_sound room
        Qt6::Widgets Qt6::Quick Qt6::Quick3D Qt6::Svg
    PRIVATE CLI11::CLI11 SDL3::SDL3
        Qt6::GuiPrivate Qt6::QuickPrivate Qt6::Quick3DPrivate Qt6::Quick3DRuntimeRenderPrivate)
target_precompile_headers(app PRIVATE
    <expected> <filesystem> <format> <ranges> <glm/glm.hpp> <QtWidgets> <QQuickView>)

file(GLOB qml_files CONFIGURE_DEPENDS ../qml/*.qml)
foreach(file IN LISTS qml_files)
    cmake_path(GET file FILENAME name)
    set_source_files_properties(${file} PROPERTIES QT_RESOURCE_ALIAS ${name})
endforeach()
set_source_files_properties(../qml/Icons.qml ../qml/Ink.qml PROPERTIES QT_QML_SINGLETON_TYPE ON)
# Compiling this little QML ahead of time would lengthen the build more than it shortens a start.
qt_add_qml_module(app
    URI Steadyframe
    OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/Steadyframe
    DEPENDENCIES QtQuick QtQuick3D
    QML_FILES ${qml_files}
    NO_CACHEGEN)

# What a program links to get all of the above.
add_library(program INTERFACE)
target_link_libraries(program INTERFACE app appplugin $<TARGET_OBJECTS:resources>)

add_executable(steadyframe main.cpp)
target_link_libraries(steadyframe PRIVATE program)
add_dependencies(steadyframe resources)

# Installed programs look for libraries beside them first, and then where they were built.
set_target_properties(steadyframe steadyframe-server PROPERTIES
    INSTALL_RPATH "$ORIGIN/../lib" INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS steadyframe steadyframe-server)
