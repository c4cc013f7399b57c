# Gives ROCM_PATH a default in the environment.
cmake_minimum_required(VERSION 3.21)
project(default_rocm_path NONE)

if(NOT DEFINED ENV{ROCM_PATH})
  set(ENV{ROCM_PATH} /opt/rocm)
endif()
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx942 OPTIONAL gfx950)
file(WRITE ${CMAKE_BINARY_DIR}/result "${ROCmProbe_TARGET_ARCHS}")
