# The project has its own variable for the user's list.
cmake_minimum_required(VERSION 3.21)
project(own_setting NONE)

set(MY_ARCHS "" CACHE STRING "The GPUs to build for")
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx942 SETTING MY_ARCHS)
file(WRITE ${CMAKE_BINARY_DIR}/result "${ROCmProbe_TARGET_SOURCE} ${ROCmProbe_TARGET_ARCHS}")
