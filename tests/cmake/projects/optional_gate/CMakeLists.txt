# The project can do without HIP. HOST stands in for the system that CMake runs on.
cmake_minimum_required(VERSION 3.21)
project(optional_gate NONE)

if(HOST)
  set(CMAKE_HOST_SYSTEM_NAME ${HOST})
endif()
find_package(ROCmProbe QUIET)
rocmprobe_targets(RESULT WITH_HIP)
file(WRITE ${CMAKE_BINARY_DIR}/result "${WITH_HIP} [${CMAKE_HIP_ARCHITECTURES}]")
