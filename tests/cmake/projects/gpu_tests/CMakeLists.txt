# Tests that need some GPU, a kind of fp8, or an architecture.
cmake_minimum_required(VERSION 3.21)
project(gpu_tests C)

enable_testing()
find_package(ROCmProbe REQUIRED)
rocmprobe_add_test(NAME ANY COMMAND show 0 "a;b" "" "c d" VERBOSE $<1:e>)
rocmprobe_add_test(NAME fnuz COMMAND show 0 fnuz FP8 fnuz)
rocmprobe_add_test(NAME both DEVICE gfx950 gfx1201 FP8 fnuz COMMAND true)
rocmprobe_add_test(NAME fails COMMAND $<TARGET_FILE:show> 77 DEVICE gfx942 gfx950)
add_executable(show show.c)
