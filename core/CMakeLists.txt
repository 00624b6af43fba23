# Core links no Qt. Each folder is one library, and includes only from those that it links.

find_package(glm REQUIRED)
find_package(tomlplusplus 3.3.0 EXACT REQUIRED) # See world/reading/Toml.h.
find_package(Bullet MODULE REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
find_package(draco REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)

function(add_core_library folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    add_library(core_${folder} STATIC ${sources})
    compile_by_folder(core_${folder} ${sources})
    target_include_directories(core_${folder} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(core_${folder} ${ARGN})
    if(NOT folder STREQUAL "base")
        target_precompile_headers(core_${folder} REUSE_FROM core_base)
    endif()
endfunction()

add_core_library(base PUBLIC glm::glm-header-only Threads::Threads)
target_compile_definitions(core_base PUBLIC GLM_ENABLE_EXPERIMENTAL)
target_precompile_headers(core_base PRIVATE
    <algorithm> <chrono> <expected> <filesystem> <format> <functional> <map> <memory> <optional>
    <ranges> <set> <span> <string> <thread> <unordered_map> <variant> <vector> <glm/glm.hpp>
    <glm/gtc/matrix_transform.hpp>)

add_core_library(perf PUBLIC core_base)
add_core_library(database PUBLIC core_base PRIVATE SQLite::SQLite3)
add_core_library(capture PUBLIC core_perf core_database
    PRIVATE nlohmann_json::nlohmann_json ZLIB::ZLIB)
add_core_library(analysis PUBLIC core_perf)
add_core_library(quality PUBLIC core_perf)
add_core_library(geometry PUBLIC core_base PRIVATE meshoptimizer::meshoptimizer PNG::PNG)
add_core_library(gltf PUBLIC core_geometry
    PRIVATE draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json OpenSSL::Crypto)
add_core_library(world PUBLIC core_gltf
    PRIVATE tomlplusplus::tomlplusplus OpenSSL::Crypto ZLIB::ZLIB)

# The standard content is part of the library, so that reading a world needs no file but its own.
file(GLOB content_files CONFIGURE_DEPENDS ../resources/content/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${content_files})
foreach(file IN LISTS content_files)
    cmake_path(GET file FILENAME name)
    file(READ ${file} text)
    string(APPEND content "{\"${name}\", R\"toml(${text})toml\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/StandardContent.inc CONTENT "@content@" @ONLY)
target_include_directories(core_world PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

add_core_library(gate PUBLIC core_analysis core_database core_world
    PRIVATE tomlplusplus::tomlplusplus)
add_core_library(physics PUBLIC core_world
    PRIVATE ${BULLET_DYNAMICS_LIBRARY} ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY})
target_include_directories(core_physics SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
# GCC raises this in Bullet's own btBoxShape::getPlane, system header or not.
target_compile_options(core_physics PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
add_core_library(chess PUBLIC core_base)
add_core_library(combat PUBLIC core_physics)
add_core_library(game PUBLIC core_physics core_combat core_chess)
add_core_library(entities PUBLIC core_game)
add_core_library(sound PUBLIC core_game)
add_core_library(art PUBLIC core_game)
add_core_library(protocol PUBLIC core_game)
add_core_library(room PUBLIC core_protocol)
add_core_library(client PUBLIC core_protocol core_entities)
add_core_library(bots PUBLIC core_client)
add_core_library(streaming PUBLIC core_world core_quality)
add_core_library(view PUBLIC core_streaming core_art core_entities)
add_core_library(playback PUBLIC core_view core_client)
add_core_library(runtime PUBLIC core_playback)
add_core_library(pilots PUBLIC core_runtime)
add_core_library(profiling PUBLIC core_runtime core_room core_analysis)
add_core_library(authoring PUBLIC core_profiling)
add_core_library(document PUBLIC core_world PRIVATE tomlplusplus::tomlplusplus)
add_core_library(editing PUBLIC core_authoring core_document)
