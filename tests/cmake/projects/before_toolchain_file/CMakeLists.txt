# The gate comes before project(), which reads a toolchain file such as site.cmake.
cmake_minimum_required(VERSION 3.21)
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a)
project(before_toolchain_file NONE)
file(WRITE ${CMAKE_BINARY_DIR}/result "${GPU_TARGETS}")
