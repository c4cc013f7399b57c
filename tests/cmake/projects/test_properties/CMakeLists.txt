# Tests that CTest judges by their output, or expects to fail.
cmake_minimum_required(VERSION 3.21)
project(test_properties NONE)

find_package(ROCmProbe REQUIRED)
enable_testing()
add_subdirectory(below)
