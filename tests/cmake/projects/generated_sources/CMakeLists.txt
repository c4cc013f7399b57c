# Sources that do not exist yet when the configure ends, in two directories. It writes into its source folder.
cmake_minimum_required(VERSION 3.21)
project(generated_sources CXX)

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a)
include(library.cmake)
add_subdirectory(sub)
