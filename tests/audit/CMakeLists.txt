add_executable(damage_samples damage_samples.cpp)
target_link_libraries(damage_samples PRIVATE rocmprobe_library)

rocmprobe_script_tests(formats.sh)
rocmprobe_script_tests(verdicts.sh)
