find_package(Qt6 6.10 REQUIRED COMPONENTS Test)
find_package(ZLIB REQUIRED)
find_package(tomlplusplus REQUIRED)
set(CMAKE_AUTOMOC ON)

# One program holds the suites of some folders, and ctest runs each suite on its own.
function(add_test_program name)
    list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
    file(GLOB sources CONFIGURE_DEPENDS support/*.cpp ${patterns})
    add_executable(${name} ${sources})
    compile_by_folder(${name} ${sources})
    # GCC takes a folder's files for headers, in which a class may not use a type local to its file.
    target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    # Full optimisation would only lengthen the build. With none, the linker would give the tests'
    # slow copies of inline functions to the code under test too.
    target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-O1>)
    target_include_directories(${name} PRIVATE .)
    target_link_libraries(${name} PRIVATE core_editing core_bots core_capture core_pilots core_sound
        core_gate Qt6::Test ZLIB::ZLIB)
    target_compile_definitions(${name} PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
    target_precompile_headers(${name} PRIVATE <expected> <filesystem> <ranges> <glm/glm.hpp> <QTest>)
    foreach(source IN LISTS sources)
        if(source MATCHES "([a-z0-9]+)/tst_(.+)\\.cpp$")
            add_test(NAME ${CMAKE_MATCH_1}/${CMAKE_MATCH_2} COMMAND ${name} ${CMAKE_MATCH_2}Test)
            set_tests_properties(${CMAKE_MATCH_1}/${CMAKE_MATCH_2} PROPERTIES SKIP_RETURN_CODE 77)
        endif()
    endforeach()
endfunction()

add_test_program(core_tests core fuzz)
target_link_libraries(core_tests PRIVATE tomlplusplus::tomlplusplus)

if(NOT BUILD_APP)
    return()
endif()

set(QT_NO_PRIVATE_MODULE_WARNING ON)
find_package(Qt6 6.10 REQUIRED COMPONENTS Quick3DPrivate)
find_package(SDL3 REQUIRED)
add_test_program(app_tests app e2e)
target_link_libraries(app_tests PRIVATE program daemon Qt6::Quick3DPrivate SDL3::SDL3)
target_precompile_headers(app_tests PRIVATE <QtWidgets> <QQuickView>)
target_compile_definitions(app_tests PRIVATE
    CACHE_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/cache"
    PROGRAM="$<TARGET_FILE:steadyframe>"
    SERVER_PROGRAM="$<TARGET_FILE:steadyframe-server>")
add_dependencies(app_tests steadyframe steadyframe-server)

find_package(Bullet MODULE REQUIRED)
add_executable(tumble EXCLUDE_FROM_ALL bench/Tumble.cpp)
target_include_directories(tumble SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_compile_options(tumble PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
target_link_libraries(tumble PRIVATE core_entities
    ${BULLET_DYNAMICS_LIBRARY} ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY})

add_executable(editing EXCLUDE_FROM_ALL bench/Editing.cpp)
target_link_libraries(editing PRIVATE program)

add_executable(recording EXCLUDE_FROM_ALL bench/Recording.cpp)
target_link_libraries(recording PRIVATE program)

# The longest start first, so that a parallel run does not end on one of them alone.
set_tests_properties(e2e/Town e2e/Testing e2e/Commands e2e/Worlds app/Viewport
    PROPERTIES COST 100)

# One keeps every core busy on purpose, and the other has 900 players and deadlines.
set_tests_properties(app/ZoneStalls e2e/Failover PROPERTIES RUN_SERIAL ON)
