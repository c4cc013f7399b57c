# For hipcc. find_package(hip) cannot see the gate's results.
cmake_minimum_required(VERSION 3.21)
project(gate_in_function CXX)

find_package(ROCmProbe REQUIRED)
# Keeps them to itself.
function(gate)
  rocmprobe_targets(DEFAULT gfx90a)
endfunction()
gate()
find_package(hip REQUIRED CONFIG)
add_library(k SHARED k.cpp)
target_link_libraries(k PRIVATE hip::device)
