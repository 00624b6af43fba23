cmake_minimum_required(VERSION 3.25)
project(Steadyframe VERSION 0.2.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

option(BUILD_TESTING "Build the tests" ON)
option(FUZZ "Build only core and its fuzzer, with Clang" OFF)
option(BUILD_APP "Build the programs, and not only core" ON)

find_program(CCACHE ccache)
if(CCACHE)
    # The sloppiness is what ccache needs to cache files that use a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        ${CCACHE} sloppiness=pch_defines,time_macros,include_file_mtime,include_file_ctime)
endif()

if(NOT MSVC)
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
endif()

# Compiles each folder of a target as one unit, which takes about a third of the time: the headers
# and templates that its files share are then worked through once.
function(compile_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS ARGN)
        if(source MATCHES "([a-z0-9]+)/(panels/|hud/|tools/)?[A-Za-z_]+\\.cpp$")
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${CMAKE_MATCH_1})
        endif()
    endforeach()
endfunction()

add_subdirectory(core)
if(FUZZ)
    add_subdirectory(tests/fuzz)
    return()
endif()

if(BUILD_APP)
    add_subdirectory(app)
    add_subdirectory(packaging)
endif()

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
