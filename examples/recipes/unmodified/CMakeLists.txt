# For hipcc. A project that does not know of rocmprobe, and reads its list from a variable of its own.
cmake_minimum_required(VERSION 3.21)
project(fill CXX)

set(FILL_GPUS gfx908 CACHE STRING "The GPUs to build for")
list(TRANSFORM FILL_GPUS PREPEND --offload-arch= OUTPUT_VARIABLE flags)
add_library(fill SHARED fill.cpp)
target_compile_options(fill PRIVATE ${flags})
