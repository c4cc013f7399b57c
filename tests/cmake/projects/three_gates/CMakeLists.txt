# Three gates in one directory, with targets between them.
cmake_minimum_required(VERSION 3.21)
project(three_gates NONE)

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a gfx1030)
enable_language(HIP)
add_library(first k.hip)
# Its gate holds only until it returns.
function(in_a_function)
  rocmprobe_targets(SUPPORTED gfx1030)
  add_library(inside k.hip)
endfunction()
in_a_function()
add_library(outside k.hip)
rocmprobe_targets(SUPPORTED gfx90a)
add_library(second k.hip)
add_library(stale k.hip)
set_property(TARGET stale PROPERTY HIP_ARCHITECTURES gfx90a gfx1030)
