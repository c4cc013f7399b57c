# Decides the architectures once, and hands them to a project that is configured and built separately.
cmake_minimum_required(VERSION 3.21)
project(superbuild NONE)
include(ExternalProject)

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a OPTIONAL gfx942 gfx950)

ExternalProject_Add(
  kernels
  SOURCE_DIR "${PROJECT_SOURCE_DIR}/../../kernels"
  BINARY_DIR "${PROJECT_BINARY_DIR}/kernels"
  CMAKE_CACHE_ARGS "-DGPU_TARGETS:STRING=${ROCmProbe_TARGET_ARCHS}"
                   "-DROCM_PATH:PATH=${ROCmProbe_ROCM_ROOT}"
                   "-DROCmProbe_DIR:PATH=${ROCmProbe_DIR}"
  INSTALL_COMMAND "")
