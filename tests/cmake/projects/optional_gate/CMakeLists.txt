# The project can do without HIP.
cmake_minimum_required(VERSION 3.21)
project(optional_gate NONE)

find_package(ROCmProbe QUIET)
rocmprobe_targets(RESULT WITH_HIP)
file(WRITE ${CMAKE_BINARY_DIR}/result "${WITH_HIP} [${CMAKE_HIP_ARCHITECTURES}]")
