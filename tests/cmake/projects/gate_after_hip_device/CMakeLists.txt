# For hipcc. The gate comes after find_package(hip).
cmake_minimum_required(VERSION 3.21)
project(gate_after_hip_device CXX)

find_package(ROCmProbe REQUIRED)
find_package(hip REQUIRED CONFIG)
rocmprobe_targets(DEFAULT gfx90a)
add_library(k SHARED k.cpp)
target_link_libraries(k PRIVATE hip::device)
