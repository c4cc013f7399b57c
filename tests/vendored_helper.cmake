# For reuse_vendored_helper in lib.sh: builds the helper of <source> below <shared> if need be, and copies it to <copy>.
cmake_minimum_required(VERSION 3.21...4.4)
include("${source}/cmake/detail/helper_location.cmake")

# One unit takes the least processor time, and is the only cut in which any two private names can clash.
set(ROCmProbe__UNITS 1)
find_program(compiler c++ REQUIRED)
_rocmprobe_source_digest(digest "${source}/probe")
_rocmprobe_build_helper(error "${compiler}" "${source}/probe" "${shared}/${digest}")
if(error STREQUAL "")
  _rocmprobe_build_auditor(error "${shared}/${digest}")
endif()
if(NOT error STREQUAL "")
  message(FATAL_ERROR "${error}")
endif()
file(COPY "${shared}/${digest}" DESTINATION "${copy}")
