# For hipcc. A parent with no gate imports hip::device for more than its gated child builds.
cmake_minimum_required(VERSION 3.21)
project(parent_hip_device CXX)

set(GPU_TARGETS gfx90a gfx1030 CACHE STRING "")
find_package(hip REQUIRED)
add_subdirectory(child)
