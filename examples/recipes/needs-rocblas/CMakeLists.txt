cmake_minimum_required(VERSION 3.21)
project(solver CXX)

find_package(ROCmProbe REQUIRED COMPONENTS HIP rocblas)
rocmprobe_targets(DEFAULT gfx942 OPTIONAL gfx950 NEEDS rocblas)
enable_language(HIP)

add_executable(solver solver.hip)
target_include_directories(solver PRIVATE "${ROCmProbe_rocblas_INCLUDE_DIR}")
target_link_libraries(solver PRIVATE "${ROCmProbe_rocblas_LIBRARY}")
rocmprobe_verify(solver)
