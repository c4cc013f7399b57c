# For a C++ compiler in bin/, which knows only gfx90a. LINKED is hip::host or hip::device.
cmake_minimum_required(VERSION 3.21)
project(old_cxx_compiler CXX)

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a OPTIONAL gfx1030)
find_package(hip REQUIRED CONFIG)
add_library(k k.cpp)
target_link_libraries(k PRIVATE ${LINKED})
