#[=[
find_package(ROCmProbe [REQUIRED] [QUIET] [COMPONENTS ROCm HIP Devices])

Probes this machine, and sets ROCmProbe_<KEY> for every key that is known. With no component named, it needs ROCm and
HIP. The rocmprobe_* functions exist afterwards even if those were not found. See docs/cmake.md.
#]=]
if(CMAKE_VERSION VERSION_LESS 3.21)
  set(${CMAKE_FIND_PACKAGE_NAME}_FOUND FALSE)
  set(${CMAKE_FIND_PACKAGE_NAME}_NOT_FOUND_MESSAGE "rocmprobe needs CMake 3.21 or newer, and this is ${CMAKE_VERSION}")
  return()
endif()

# Our functions keep the policies under which they were defined, and the project's stay as they are.
cmake_policy(PUSH)
cmake_policy(VERSION 3.21...4.4)
include("${CMAKE_CURRENT_LIST_DIR}/detail/find.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/rocmprobe_add_test.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/rocmprobe_check.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/rocmprobe_export.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/rocmprobe_filter.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/rocmprobe_targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/rocmprobe_verify.cmake")
cmake_policy(POP)

_rocmprobe_find("${CMAKE_FIND_PACKAGE_NAME}")
