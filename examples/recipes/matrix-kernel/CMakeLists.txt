# One kernel that uses the matrix instructions where a GPU has them, with no list of GPUs in its source.
cmake_minimum_required(VERSION 3.21)
project(matrix_kernel CXX)

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a gfx1030 OPTIONAL gfx942 gfx950)
enable_language(HIP)

add_executable(multiply multiply.hip)
set_target_properties(multiply PROPERTIES HIP_STANDARD 17)
target_link_libraries(multiply PRIVATE ROCmProbe::config)
rocmprobe_verify(multiply KERNELS)
