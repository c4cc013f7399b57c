cmake_minimum_required(VERSION 3.21...4.4)

# Vendored, we only tell find_package(ROCmProbe) where we are: no language, target, test or install rule.
if(NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  set(ROCmProbe_DIR "${CMAKE_CURRENT_SOURCE_DIR}/cmake" CACHE PATH "The folder of rocmprobe-config.cmake" FORCE)
  # FetchContent's OVERRIDE_FIND_PACKAGE sends find_package to a stub of its own, which includes this file.
  if(EXISTS "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/rocmprobe-config.cmake")
    file(WRITE "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/rocmprobe-extra.cmake"
         "include([==[${CMAKE_CURRENT_SOURCE_DIR}/cmake/rocmprobe-config.cmake]==])\n")
  endif()
  return()
endif()

include(cmake/detail/version.cmake)
project(rocmprobe VERSION ${ROCmProbe_VERSION} LANGUAGES CXX
        DESCRIPTION "Finds ROCm, HIP and AMD GPUs, and gates the architectures of a build")

option(ROCMPROBE_BUILD_TESTS "Build the tests, where GoogleTest is installed" ON)
option(ROCMPROBE_WERROR "Make compiler warnings errors" OFF)
set(ROCMPROBE_STACKS_DIR "" CACHE PATH "The real ROCm stacks that `./dev stacks` makes; adds the tests on them")
set(ROCMPROBE_CAPTURES_DIR "" CACHE PATH "Dumps of real machines, with an INDEX.tsv; adds the test that replays them")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

include(GNUInstallDirs)
add_subdirectory(probe)
add_subdirectory(packaging)

if(ROCMPROBE_BUILD_TESTS)
  enable_language(C)
  enable_testing()
  add_subdirectory(tests)
endif()
