# Tests that share a machine with two kinds of GPU, under plain `ctest -j`.
cmake_minimum_required(VERSION 3.21)
project(saxpy CXX)
enable_testing()

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a gfx1030 OPTIONAL gfx942 gfx950)
enable_language(HIP)

set_source_files_properties(saxpy.cpp PROPERTIES LANGUAGE HIP)
add_executable(saxpy saxpy.cpp)
rocmprobe_verify(saxpy)

rocmprobe_add_test(NAME on_any COMMAND saxpy GPUS 1 DEVICE ${ROCmProbe_TARGET_ARCHS})
rocmprobe_add_test(NAME on_radeon COMMAND saxpy GPUS 1 DEVICE gfx1030)
rocmprobe_add_test(NAME on_two_instincts COMMAND saxpy GPUS 2 DEVICE dcgpu-all)
rocmprobe_add_test(NAME on_eight COMMAND saxpy GPUS 8)
