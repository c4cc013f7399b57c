# Targets in a directory that has no gate.
cmake_minimum_required(VERSION 3.21)
project(ungated_targets NONE)

find_package(ROCmProbe REQUIRED)
include(hip-toolchain.cmake)
enable_language(HIP)
add_library(guessed k.hip)
add_library(named k.hip)
set_property(TARGET named PROPERTY HIP_ARCHITECTURES gfx1030)
