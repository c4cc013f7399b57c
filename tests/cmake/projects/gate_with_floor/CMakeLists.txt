# A gate with a floor of its own for gfx950, and the further arguments in MORE.
cmake_minimum_required(VERSION 3.21)
project(gate_with_floor NONE)

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a OPTIONAL gfx942 MIN gfx950=rocm7.0 ${MORE})
file(WRITE ${CMAKE_BINARY_DIR}/result "${CMAKE_HIP_ARCHITECTURES}")
