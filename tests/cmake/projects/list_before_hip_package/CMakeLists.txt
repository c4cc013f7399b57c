# For hipcc. A dependency sets its own list, and then finds hip.
cmake_minimum_required(VERSION 3.21)
project(list_before_hip_package CXX)

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a)
add_subdirectory(dependency)
