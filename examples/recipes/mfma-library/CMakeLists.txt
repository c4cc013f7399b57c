# A library that is built only for the GPUs that have MFMA, and not at all if the user asks for none of those.
cmake_minimum_required(VERSION 3.21)
project(mfma_library CXX)

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a gfx1030 OPTIONAL gfx942 gfx950)
enable_language(HIP)

rocmprobe_filter(mfma_archs MATRIX mfma)
if(mfma_archs)
  add_library(outer SHARED outer.hip)
  rocmprobe_filter(mfma_archs MATRIX mfma TARGETS outer)
  rocmprobe_verify(outer)
endif()
