# Flags from add_definitions(), which the project also wraps.
cmake_minimum_required(VERSION 3.21)
project(definitions NONE)

add_definitions(--offload-arch=gfx908)
find_package(ROCmProbe REQUIRED)
# The built-in command is now _add_definitions.
function(add_definitions)
  file(WRITE ${CMAKE_BINARY_DIR}/result wrapped)
  _add_definitions(${ARGV})
endfunction()
rocmprobe_targets(DEFAULT gfx90a gfx1030)
enable_language(HIP)
add_library(everywhere k.hip)
add_subdirectory(sub)
