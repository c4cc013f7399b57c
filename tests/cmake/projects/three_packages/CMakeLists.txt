# Looks for the packages a, b and c after the gate has added the install to the search path.
cmake_minimum_required(VERSION 3.21)
project(three_packages NONE)

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a)
foreach(package a b c)
  find_package(${package} REQUIRED)
  file(RELATIVE_PATH folder ${CMAKE_SOURCE_DIR} ${${package}_DIR})
  list(APPEND folders ${folder})
endforeach()
file(WRITE ${CMAKE_BINARY_DIR}/result "${folders}")
