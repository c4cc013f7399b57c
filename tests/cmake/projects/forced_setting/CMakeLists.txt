# Forces GPU_TARGETS into the cache before the gate, and with FIND_FIRST after a first search.
# GATE has the arguments of the gate.
cmake_minimum_required(VERSION 3.21)
project(forced_setting NONE)

if(FIND_FIRST)
  find_package(ROCmProbe REQUIRED)
endif()
set(GPU_TARGETS gfx90a CACHE STRING "" FORCE)
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(${GATE})
file(WRITE ${CMAKE_BINARY_DIR}/result "${ROCmProbe_TARGET_ARCHS}")
