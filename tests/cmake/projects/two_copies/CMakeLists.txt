# Two installs of rocmprobe in one build. OUTER and INNER are their prefixes.
cmake_minimum_required(VERSION 3.21)
project(two_copies NONE)

set(ROCmProbe_DIR ${OUTER}/share/cmake/rocmprobe)
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx942)
add_subdirectory(sub)
rocmprobe_check()
