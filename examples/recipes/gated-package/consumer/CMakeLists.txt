# Has kernels and a gate of its own, and links the library in ../library once that is installed.
cmake_minimum_required(VERSION 3.21)
project(normalize CXX)

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a OPTIONAL gfx942 gfx950)
find_package(scale REQUIRED)
enable_language(HIP)

add_library(normalize SHARED normalize.hip)
target_link_libraries(normalize PRIVATE scale::scale)
rocmprobe_verify(normalize)
