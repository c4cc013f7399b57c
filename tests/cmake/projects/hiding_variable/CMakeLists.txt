# A plain variable hides the user's cache entry.
cmake_minimum_required(VERSION 3.21)
project(hiding_variable NONE)

set(GPU_TARGETS gfx90a gfx942)
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx942 OPTIONAL gfx950)
file(WRITE ${CMAKE_BINARY_DIR}/result "${ROCmProbe_TARGET_ARCHS}")
