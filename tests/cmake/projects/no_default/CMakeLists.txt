# A gate with no default. initial.cmake is a setting for cmake -C.
cmake_minimum_required(VERSION 3.21)
project(no_default NONE)

find_package(ROCmProbe REQUIRED)
rocmprobe_targets()
file(WRITE ${CMAKE_BINARY_DIR}/result "${ROCmProbe_TARGET_ARCHS}")
