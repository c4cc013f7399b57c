# A script for the first build that verifies a target: cmake -Dfolder=<the helper's folder> -P build_auditor.cmake
cmake_minimum_required(VERSION 3.21...4.4)
include("${CMAKE_CURRENT_LIST_DIR}/helper_build.cmake")

file(READ "${folder}/compiler" compiler)
cmake_path(SET probe NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../probe")
_rocmprobe_build_program(error "${compiler}" "${probe}" "${folder}" rocmprobe-audit shared_audit_sources
                         helper_audit_sources)
if(NOT error STREQUAL "")
  message(FATAL_ERROR "rocmprobe: ${error}")
endif()
