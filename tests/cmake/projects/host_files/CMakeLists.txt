# For hipcc. One source has no GPU code, and MARK says so.
cmake_minimum_required(VERSION 3.21)
project(host_files CXX)

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a)
add_library(k host.cpp by_header.cpp)
target_include_directories(k PRIVATE include)
if(MARK)
  set_source_files_properties(host.cpp PROPERTIES COMPILE_OPTIONS -xc++)
endif()
