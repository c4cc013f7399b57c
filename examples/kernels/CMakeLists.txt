# A HIP library that builds what the installed ROCm can, and says what it leaves out.
cmake_minimum_required(VERSION 3.21)
project(kernels CXX)

find_package(ROCmProbe REQUIRED)                          # 1. find ROCm
rocmprobe_targets(DEFAULT gfx90a OPTIONAL gfx942 gfx950)  # 2. choose what it can build
enable_language(HIP)
add_library(kernels SHARED saxpy.hip)
rocmprobe_verify(kernels)                                 # 3. fail if the library lacks any

target_link_libraries(kernels PRIVATE ROCmProbe::config)
