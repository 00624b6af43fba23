add_executable(fuzzer Fuzzer.cpp Targets.cpp)
target_include_directories(fuzzer PRIVATE ..)
find_package(ZLIB REQUIRED)
find_package(tomlplusplus REQUIRED)
target_link_libraries(fuzzer PRIVATE core_analysis core_capture core_document core_gate core_pilots
    core_room tomlplusplus::tomlplusplus ZLIB::ZLIB)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
