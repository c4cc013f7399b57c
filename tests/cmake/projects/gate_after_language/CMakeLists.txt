# The gate comes after enable_language(HIP), and with EARLY_TARGET after a library too.
cmake_minimum_required(VERSION 3.21)
project(gate_after_language NONE)

find_package(ROCmProbe REQUIRED)
include(hip-toolchain.cmake)
enable_language(HIP)
if(EARLY_TARGET)
  add_library(early k.hip)
endif()
rocmprobe_targets(DEFAULT gfx90a)
add_library(k SHARED k.hip)
