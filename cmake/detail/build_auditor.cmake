# A script for the first build that verifies a target: cmake -Dfolder=<the helper's folder> -P build_auditor.cmake
cmake_minimum_required(VERSION 3.21...4.4)
include("${CMAKE_CURRENT_LIST_DIR}/helper_build.cmake")

_rocmprobe_build_auditor(error "${folder}")
if(NOT error STREQUAL "")
  message(FATAL_ERROR "rocmprobe: ${error}")
endif()
