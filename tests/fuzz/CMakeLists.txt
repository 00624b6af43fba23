add_executable(fuzzer Fuzzer.cpp Targets.cpp)
target_include_directories(fuzzer PRIVATE ..)
find_package(ZLIB REQUIRED)
target_link_libraries(fuzzer PRIVATE core_analysis core_capture core_document core_gate core_runtime
    core_room ZLIB::ZLIB)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
