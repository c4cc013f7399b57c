# The project itself sets a variable by which another tool takes its architectures.
cmake_minimum_required(VERSION 3.21)
project(other_tool_variable NONE)

find_package(ROCmProbe REQUIRED)
set(HCC_AMDGPU_TARGET gfx900)
rocmprobe_targets(DEFAULT gfx942)
file(WRITE ${CMAKE_BINARY_DIR}/result "${GPU_TARGETS}")
