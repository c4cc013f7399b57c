# Replaces PYTORCH_ROCM_ARCH before the gate, and with FIND_FIRST after a first search.
cmake_minimum_required(VERSION 3.21)
project(forced_environment NONE)

if(FIND_FIRST)
  find_package(ROCmProbe REQUIRED)
endif()
include(arch.cmake)
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx942 OPTIONAL gfx950)
file(WRITE ${CMAKE_BINARY_DIR}/result "${ROCmProbe_TARGET_ARCHS}")
