# The second search finds no ROCm.
cmake_minimum_required(VERSION 3.21)
project(found_then_lost NONE)

find_package(ROCmProbe REQUIRED)
set(ROCM_PATH /absent)
find_package(ROCmProbe QUIET)
if(ROCmProbe_FOUND OR DEFINED ROCmProbe_ROCM_VERSION_MAJOR)
  message(FATAL_ERROR "a stale result")
endif()
