# Fetches rocmprobe from the git URL in REPOSITORY, and builds the example that it holds.
cmake_minimum_required(VERSION 3.21)
project(fetching CXX)

include(FetchContent)
FetchContent_Declare(rocmprobe GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
FetchContent_MakeAvailable(rocmprobe)

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a OPTIONAL gfx942 gfx950)
enable_language(HIP)

add_library(kernels SHARED ${rocmprobe_SOURCE_DIR}/examples/kernels/saxpy.hip)
target_link_libraries(kernels PRIVATE ROCmProbe::config)
rocmprobe_verify(kernels)
