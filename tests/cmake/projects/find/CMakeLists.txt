# Finds the package, with the arguments in HOW.
cmake_minimum_required(VERSION 3.21)
project(find NONE)

find_package(ROCmProbe ${HOW})
if(NOT ROCmProbe_FOUND AND COMMAND rocmprobe_targets)
  message(STATUS "building for the CPU")
endif()
file(WRITE ${CMAKE_BINARY_DIR}/result "${ROCmProbe_ROCM_VERSION}")
file(WRITE ${CMAKE_BINARY_DIR}/found "${ROCmProbe_ROCm_FOUND} ${ROCmProbe_HIP_FOUND} ${ROCmProbe_Devices_FOUND}")
