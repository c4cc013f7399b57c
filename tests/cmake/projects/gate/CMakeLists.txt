# One gate, and nothing else.
cmake_minimum_required(VERSION 3.21)
project(gate NONE)

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx942 OPTIONAL gfx950)
file(WRITE ${CMAKE_BINARY_DIR}/result "${ROCmProbe_TARGET_ARCHS}")
file(WRITE ${CMAKE_BINARY_DIR}/root "${ROCmProbe_ROCM_ROOT}")
