# Writes the compiler that PyTorch would take, after a second search has seen the exported environment.
cmake_minimum_required(VERSION 3.21)
project(exported_compiler NONE)

find_package(ROCmProbe REQUIRED)
rocmprobe_export(PYTORCH)
find_package(ROCmProbe REQUIRED)
file(WRITE ${CMAKE_BINARY_DIR}/result "$ENV{HIP_CLANG_PATH}/clang++")
