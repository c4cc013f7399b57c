# Dependencies that set lists of their own after the gate.
cmake_minimum_required(VERSION 3.21)
project(late_lists NONE)

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx942 OPTIONAL gfx950)
file(WRITE ${CMAKE_BINARY_DIR}/result "${ROCmProbe_TARGET_ARCHS}")
foreach(folder forcing setting defaulting agreeing)
  add_subdirectory(${folder})
endforeach()
