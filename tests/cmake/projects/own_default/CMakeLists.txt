# Sets the variable NAME before the gate, unless it is defined or, with ALWAYS, in any case. BREAK fails the configure.
cmake_minimum_required(VERSION 3.21)
project(own_default NONE)

if(ALWAYS OR NOT DEFINED ${NAME})
  set(${NAME} gfx90a)
endif()
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx942 OPTIONAL gfx950)
file(WRITE ${CMAKE_BINARY_DIR}/result "${ROCmProbe_TARGET_ARCHS}")
if(BREAK)
  message(FATAL_ERROR broken)
endif()
