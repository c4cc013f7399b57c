# caches/ has what earlier releases left in its CMakeCache.txt, less the entries that belong to CMake or name a folder
# of the build. LANGUAGE is "before" or "after" the gate. DEPENDENCY forces another list into the cache.
cmake_minimum_required(VERSION 3.21)
project(old_tree NONE)

# Leaves what enable_language(HIP) does, with no need of a compiler.
function(enable_hip)
  file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/CMakeFiles/${CMAKE_VERSION}/CompilerIdHIP)
  string(CONCAT guess gfx 906)
  set(CMAKE_HIP_ARCHITECTURES ${guess} CACHE STRING "HIP architectures")
endfunction()

if(LANGUAGE STREQUAL "before")
  enable_hip()
endif()
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx942 OPTIONAL gfx950)
file(WRITE ${CMAKE_BINARY_DIR}/result "${ROCmProbe_TARGET_ARCHS} in ${ROCmProbe_ROCM_ROOT}")
if(LANGUAGE STREQUAL "after")
  enable_hip()
endif()
if(DEPENDENCY)
  set(GPU_TARGETS gfx908 CACHE STRING "the dependency's" FORCE)
endif()

# As find_package(hip) does, had it found another install.
set(hip_DIR /other/share/hip  # cmake-lint: disable=C0103
    CACHE PATH "The directory containing a CMake configuration file for hip.")
