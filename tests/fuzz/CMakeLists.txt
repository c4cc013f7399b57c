add_library(fuzz_targets STATIC targets.cpp)
target_link_libraries(fuzz_targets PUBLIC rocmprobe_library)

# Only the `fuzz` preset, whose compiler is clang, can link it.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer.cpp)
target_link_libraries(fuzzer PRIVATE fuzz_targets)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
