# Leaves out gfx950 after the gate: by hand, or with BY_FILTER by a filter.
cmake_minimum_required(VERSION 3.21)
project(narrowed NONE)

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx942 OPTIONAL gfx950)
if(BY_FILTER)
  rocmprobe_filter(CMAKE_HIP_ARCHITECTURES FP8 fnuz)
else()
  set(CMAKE_HIP_ARCHITECTURES gfx942)
endif()
