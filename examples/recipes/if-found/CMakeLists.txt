# Uses rocmprobe where it is installed, and builds without it.
cmake_minimum_required(VERSION 3.21)
project(fill CXX)

find_package(ROCmProbe 1.1 QUIET)
if(ROCmProbe_FOUND)
  rocmprobe_targets(DEFAULT gfx90a OPTIONAL gfx942 gfx950)
elseif(GPU_TARGETS)
  set(CMAKE_HIP_ARCHITECTURES ${GPU_TARGETS})
elseif(NOT CMAKE_HIP_ARCHITECTURES)
  set(CMAKE_HIP_ARCHITECTURES gfx90a gfx942 gfx950)
endif()
enable_language(HIP)

add_library(fill SHARED fill.hip)
if(ROCmProbe_FOUND)
  rocmprobe_verify(fill)
endif()
