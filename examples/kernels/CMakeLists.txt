# A HIP library that builds what the installed ROCm can, and says what it leaves out.
cmake_minimum_required(VERSION 3.21)
project(kernels CXX)

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a OPTIONAL gfx942 gfx950)
enable_language(HIP)

add_library(kernels SHARED saxpy.hip)
target_link_libraries(kernels PRIVATE ROCmProbe::config)
rocmprobe_verify(kernels)
