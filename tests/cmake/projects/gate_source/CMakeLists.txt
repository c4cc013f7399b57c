# Writes which setting chose the targets. EXPORT also puts them in the environment, for PyTorch.
cmake_minimum_required(VERSION 3.21)
project(gate_source NONE)

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx942 OPTIONAL gfx950)
if(EXPORT)
  rocmprobe_export(PYTORCH)
endif()
file(WRITE ${CMAKE_BINARY_DIR}/result "${ROCmProbe_TARGET_SOURCE} ${CMAKE_HIP_ARCHITECTURES}")
