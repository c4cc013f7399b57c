# An fp8 kernel that keeps one name on every GPU, and tests that run only where their encoding is native.
cmake_minimum_required(VERSION 3.21)
project(fp8_tests CXX)
enable_testing()

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx942 OPTIONAL gfx950 gfx1201)
enable_language(HIP)

add_executable(quantize quantize.hip)
target_link_libraries(quantize PRIVATE ROCmProbe::config)
rocmprobe_verify(quantize KERNELS)
rocmprobe_add_test(NAME labels_fnuz COMMAND quantize float8_e4m3fnuz FP8 fnuz)
rocmprobe_add_test(NAME labels_ocp COMMAND quantize float8_e4m3fn FP8 ocp)
