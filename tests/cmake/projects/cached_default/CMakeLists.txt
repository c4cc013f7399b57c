# list.cmake, which tests write, comes before the gate, and with FIND_FIRST after a first search. BREAK fails the run.
cmake_minimum_required(VERSION 3.21)
project(cached_default NONE)

if(FIND_FIRST)
  find_package(ROCmProbe REQUIRED)
endif()
include(list.cmake)
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx942 OPTIONAL gfx950)
file(WRITE ${CMAKE_BINARY_DIR}/result "${ROCmProbe_TARGET_ARCHS}")
if(BREAK)
  message(FATAL_ERROR broken)
endif()
