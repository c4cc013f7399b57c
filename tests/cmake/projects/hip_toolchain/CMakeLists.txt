# Writes the toolchain that a gate chooses to the file OUT, since Debian 12 cannot enable the HIP language unaided.
cmake_minimum_required(VERSION 3.21)
project(hip_toolchain NONE)

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(LIST gfx90a)
file(WRITE ${OUT} "set(CMAKE_POLICY_VERSION_MINIMUM 3.5)\n")
foreach(name CMAKE_HIP_COMPILER CMAKE_HIP_FLAGS CMAKE_HIP_COMPILER_ROCM_ROOT)
  file(APPEND ${OUT} "set(${name} [[${${name}}]] CACHE STRING \"\")\n")
endforeach()
