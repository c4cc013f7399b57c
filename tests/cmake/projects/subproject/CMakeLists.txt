# A gated subproject that supports fewer architectures than its parent.
cmake_minimum_required(VERSION 3.21)
project(subproject NONE)

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx942 OPTIONAL gfx950)
add_subdirectory(sub)
file(WRITE ${CMAKE_BINARY_DIR}/result "${ROCmProbe_TARGET_SOURCE} ${CMAKE_HIP_ARCHITECTURES}")
