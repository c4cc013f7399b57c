# An extension's kernels, built with CMake: Torch's package gets the probed install and the gated targets.
cmake_minimum_required(VERSION 3.21)
project(extension CXX)

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx942 OPTIONAL gfx950)
rocmprobe_export(PYTORCH)
find_package(Torch REQUIRED)
enable_language(HIP)

add_library(relu SHARED relu.hip)
target_link_libraries(relu PRIVATE torch)
rocmprobe_verify(relu)
