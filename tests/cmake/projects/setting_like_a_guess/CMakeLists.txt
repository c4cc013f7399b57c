# The project's own setting has the help text that CMake gives its guess.
cmake_minimum_required(VERSION 3.21)
project(setting_like_a_guess NONE)

find_package(ROCmProbe REQUIRED)
include(hip-toolchain.cmake)
set(CMAKE_HIP_ARCHITECTURES gfx1030 CACHE STRING "HIP architectures")
enable_language(HIP)
rocmprobe_targets(DEFAULT gfx90a)
file(WRITE ${CMAKE_BINARY_DIR}/result "${ROCmProbe_TARGET_ARCHS}")
