# After the gate, a dependency forces gfx908 into the cache entry NAME. BREAK then fails the configure.
cmake_minimum_required(VERSION 3.21)
project(forcing_dependency NONE)

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx942 OPTIONAL gfx950)
file(WRITE ${CMAKE_BINARY_DIR}/result "${ROCmProbe_TARGET_ARCHS}")
add_subdirectory(dependency)
if(BREAK)
  message(FATAL_ERROR broken)
endif()
