# For hipcc. The program gets its GPU code only in its link.
cmake_minimum_required(VERSION 3.21)
project(relocatable_by_hipcc CXX)

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a)
find_package(hip REQUIRED CONFIG)
add_library(kernels STATIC k.cpp)
target_link_libraries(kernels PRIVATE hip::device)
target_link_options(kernels INTERFACE -fgpu-rdc)
add_executable(program host.cpp)
target_link_libraries(program PRIVATE kernels)
