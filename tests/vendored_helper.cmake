# For reuse_vendored_helper in lib.sh: builds the helper of <source> below <shared> if need be, and copies it to <copy>.
cmake_minimum_required(VERSION 3.21...4.4)
include("${source}/cmake/detail/helper_location.cmake")

_rocmprobe_source_digest(digest "${source}/probe")
set(folder "${shared}/${digest}")
_rocmprobe_build_helper(error "${compiler}" "${source}/probe" "${folder}")
if(NOT error STREQUAL "")
  message(FATAL_ERROR "${error}")
endif()
execute_process(COMMAND "${CMAKE_COMMAND}" "-Dfolder=${folder}" "-DROCmProbe__UNITS=${ROCmProbe__UNITS}" -P
                        "${source}/cmake/detail/build_auditor.cmake" COMMAND_ERROR_IS_FATAL ANY)
file(COPY "${folder}" DESTINATION "${copy}")
