#[=[
find_package(ROCmProbe [REQUIRED] [QUIET] [COMPONENTS ROCm HIP Devices <library>...])

Probes this machine, and sets ROCmProbe_<KEY> for every key that is known. With no component named, it needs ROCm and
HIP. The rocmprobe_* functions exist afterwards even if those were not found. See docs/reference/cmake.md.
#]=]
if(CMAKE_VERSION VERSION_LESS 3.21)
  set(${CMAKE_FIND_PACKAGE_NAME}_FOUND FALSE)
  set(${CMAKE_FIND_PACKAGE_NAME}_NOT_FOUND_MESSAGE "rocmprobe needs CMake 3.21 or newer, and this is ${CMAKE_VERSION}")
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/detail/load.cmake")
_rocmprobe_find("${CMAKE_FIND_PACKAGE_NAME}")
