# Libraries made by FindHIP's hip_add_library().
cmake_minimum_required(VERSION 3.21)
project(find_hip_module CXX)

cmake_policy(SET CMP0126 OLD)
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a gfx1030)
list(APPEND CMAKE_MODULE_PATH ${hip_DIR})
find_package(HIP MODULE REQUIRED)
set(HIP_HIPCC_FLAGS -O2)
hip_add_library(plain STATIC k.cu)
hip_add_library(narrowed STATIC k.cu)
rocmprobe_filter(wide WAVE 64 TARGETS narrowed)
hip_add_library(other STATIC k.cu HIPCC_OPTIONS --offload-arch=gfx906)
