# Searches again with MORE in the prefix path, and then caches settings that lead to /new.
cmake_minimum_required(VERSION 3.21)
project(found_twice NONE)

find_package(ROCmProbe REQUIRED)
list(APPEND CMAKE_PREFIX_PATH ${MORE})
find_package(ROCmProbe REQUIRED)
rocmprobe_check(HIP 7.0)
file(WRITE ${CMAKE_BINARY_DIR}/result "${ROCmProbe_ROCM_ROOT}")
set(ROCM_PATH /new CACHE PATH "")
set(hip_DIR /new/share/hip CACHE PATH "")  # cmake-lint: disable=C0103
