cmake_minimum_required(VERSION 3.21)
project(fastmath CXX)

find_package(ROCmProbe 1.1 REQUIRED)
rocmprobe_targets(DEFAULT gfx942 OPTIONAL gfx950)
enable_language(HIP)

add_library(square SHARED square.hip)
rocmprobe_verify(square KERNELS)
install(TARGETS square DESTINATION fastmath)
