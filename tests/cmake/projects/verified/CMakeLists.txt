# A library linked from k.o, a ready-made object that decides what it holds. KIND is the library's type, FOLDER its
# output folder, and MORE has further arguments of rocmprobe_verify(). NARROW filters its architectures afterwards.
cmake_minimum_required(VERSION 3.21)
project(verified C)

set(KIND SHARED CACHE STRING "SHARED or STATIC")
set(FOLDER "out 100" CACHE STRING "Below the build folder")

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx942 gfx950)
add_library(k ${KIND} k.o)
add_library(my::k ALIAS k)
set_target_properties(k PROPERTIES LINKER_LANGUAGE C VERSION 1 LIBRARY_OUTPUT_DIRECTORY "${FOLDER}")
rocmprobe_verify(my::k ${MORE})
install(TARGETS k)
if(NARROW)
  rocmprobe_filter(fnuz FP8 fnuz TARGETS my::k)
endif()
