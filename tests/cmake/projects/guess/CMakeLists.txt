# Leaves what enable_language(HIP) does when it guesses, with no need of a compiler. site.cmake is a toolchain file.
cmake_minimum_required(VERSION 3.21)
project(guess NONE)

file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/CMakeFiles/${CMAKE_VERSION}/CompilerIdHIP)
string(CONCAT guess gfx 906)
set(CMAKE_HIP_ARCHITECTURES ${guess} CACHE STRING "HIP architectures")
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx942 OPTIONAL gfx950)
file(WRITE ${CMAKE_BINARY_DIR}/result "${ROCmProbe_TARGET_ARCHS}")
