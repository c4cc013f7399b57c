# For hipcc or its wrapper, which compile a plain C++ source for the GPU.
cmake_minimum_required(VERSION 3.21)
project(plain_hipcc CXX)

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a)
add_library(k k.cpp)
