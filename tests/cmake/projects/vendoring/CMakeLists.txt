# Has the source of rocmprobe in its folder "vendored [copy]", and writes what that adds to the project.
# HOW has the arguments of find_package(). VERIFY adds a verified library. cross.cmake is a toolchain file.
cmake_minimum_required(VERSION 3.21)
project(vendoring NONE)

if(VERIFY)
  enable_language(C)
endif()
enable_testing()
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM ONLY)
add_subdirectory("vendored [copy]" vendored)
get_property(targets DIRECTORY "vendored [copy]" PROPERTY BUILDSYSTEM_TARGETS)
get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
find_package(ROCmProbe ${HOW})
file(WRITE ${CMAKE_BINARY_DIR}/result "${ROCmProbe_ROCM_VERSION}|${targets}|${languages}|${CMAKE_BUILD_TYPE}")
if(VERIFY)
  add_library(k SHARED k.c)
  rocmprobe_verify(k EXPECT gfx950 IF_ANY)
endif()
