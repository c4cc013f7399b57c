# Builds only for what rocBLAS has kernels for.
cmake_minimum_required(VERSION 3.21)
project(needs_rocblas NONE)

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx942 OPTIONAL gfx950 NEEDS rocblas)
file(WRITE ${CMAKE_BINARY_DIR}/result "${CMAKE_HIP_ARCHITECTURES}")
file(WRITE ${CMAKE_BINARY_DIR}/package "${rocblas_DIR}")
