# For hipcc. A library built by hip::device.
# GATE has the arguments of the gate. LATE_SETTING sets GPU_TARGETS too late.
cmake_minimum_required(VERSION 3.21)
project(by_hip_device CXX)

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(${GATE})
find_package(hip REQUIRED CONFIG)
if(LATE_SETTING)
  set(GPU_TARGETS gfx1030)
endif()
add_library(k SHARED k.cpp)
target_link_libraries(k PRIVATE hip::device)
