# The dependency's gate runs first, and knows nothing of this one's list.
cmake_minimum_required(VERSION 3.21)
project(parent CXX)

add_subdirectory(dependency)
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a gfx1030)
