# Calls that must do no harm where HIP's platform is not AMD.
cmake_minimum_required(VERSION 3.21)
project(other_platform C)

find_package(ROCmProbe QUIET)
rocmprobe_targets(DEFAULT gfx942)
add_executable(k k.c)
rocmprobe_filter(ocp FP8 ocp TARGETS k)
rocmprobe_verify(k)
enable_testing()
rocmprobe_add_test(NAME plain COMMAND k DEVICE gfx942)
file(WRITE ${CMAKE_BINARY_DIR}/result "${CMAKE_HIP_ARCHITECTURES}|${GPU_TARGETS}|${ocp}")
