# Gives PYTORCH_ROCM_ARCH a default before the gate, and with FIND_FIRST after a first search.
cmake_minimum_required(VERSION 3.21)
project(default_in_environment NONE)

if(FIND_FIRST)
  find_package(ROCmProbe REQUIRED)
endif()
if(NOT DEFINED ENV{PYTORCH_ROCM_ARCH})
  include(arch.cmake)
endif()
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx942 OPTIONAL gfx950)
file(WRITE ${CMAKE_BINARY_DIR}/result "${ROCmProbe_TARGET_ARCHS}")
