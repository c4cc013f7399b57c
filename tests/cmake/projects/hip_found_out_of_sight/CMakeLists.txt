# The hip package is found in a function of a subdirectory, where no variable shows it afterwards.
cmake_minimum_required(VERSION 3.21)
project(hip_found_out_of_sight NONE)

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a)
add_subdirectory(sub)
