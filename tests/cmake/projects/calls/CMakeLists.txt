# Makes the calls in the list CALLS, as in -DCALLS="rocmprobe_targets(LIST gfx942);rocmprobe_export()".
cmake_minimum_required(VERSION 3.21)
project(calls C)

find_package(ROCmProbe REQUIRED)
foreach(call IN LISTS CALLS)
  cmake_language(EVAL CODE "${call}")
endforeach()
