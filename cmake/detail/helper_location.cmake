# In a checkout, the helper is built from source, once for each build tree. An install replaces this file.
include("${CMAKE_CURRENT_LIST_DIR}/helper_build.cmake")

# Sets <out> to a compiler for this machine: never hipcc, a cross compiler, or whatever else the project uses.
function(_rocmprobe_host_compiler out)
  _rocmprobe_setting(names ROCMPROBE_HOST_CXX)
  if(names STREQUAL "")
    set(names c++ g++ clang++)
  endif()
  unset(ROCmProbe_host_compiler)
  find_program(ROCmProbe_host_compiler NAMES ${names} PATHS ENV PATH NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
  set(${out} "${ROCmProbe_host_compiler}" PARENT_SCOPE)
endfunction()

# Sets <out> to a digest of every source, so that a vendored copy that is updated is also rebuilt.
function(_rocmprobe_source_digest out probe)
  string(REGEX REPLACE "([[*?])" "[\\1]" pattern "${probe}")
  file(GLOB_RECURSE files "${pattern}/*.cpp" "${pattern}/*.hpp" "${pattern}/*.def" "${pattern}/*.cmake")
  set(digests "")
  foreach(file IN LISTS files)
    file(MD5 "${file}" digest)
    string(APPEND digests "${digest}")
  endforeach()
  string(MD5 digest "${digests}")
  set(${out} "${digest}" PARENT_SCOPE)
endfunction()

# Sets <out_path> to the helper, or <out_error> to why there is none.
function(_rocmprobe_locate_helper out_path out_error)
  cmake_path(SET probe NORMALIZE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../probe")
  get_property(folder GLOBAL PROPERTY "ROCmProbe_HELPER_FOLDER ${probe}")
  if(NOT folder)
    # Named for its sources, so that no other copy or version of rocmprobe runs it.
    _rocmprobe_source_digest(digest "${probe}")
    set(folder "${CMAKE_BINARY_DIR}/CMakeFiles/rocmprobe-helper/${digest}")
    set(error "")
    if(NOT EXISTS "${folder}/rocmprobe-cmake")
      _rocmprobe_host_compiler(compiler)
      _rocmprobe_build_helper(error "${compiler}" "${probe}" "${folder}")
    endif()
    set_property(GLOBAL PROPERTY "ROCmProbe_HELPER_FOLDER ${probe}" "${folder}")
    set_property(GLOBAL PROPERTY "ROCmProbe_HELPER_ERROR ${probe}" "${error}")
  endif()
  get_property(error GLOBAL PROPERTY "ROCmProbe_HELPER_ERROR ${probe}")
  set(${out_path} "${folder}/rocmprobe-cmake" PARENT_SCOPE)
  set(${out_error} "${error}" PARENT_SCOPE)
endfunction()

# Sets <out_path> to the helper that can audit, and <out_preparation> to the COMMAND that must run first in a build.
function(_rocmprobe_locate_auditor out_path out_preparation)
  _rocmprobe_locate_helper(helper error)
  cmake_path(GET helper PARENT_PATH folder)
  set(${out_path} "${folder}/rocmprobe-audit" PARENT_SCOPE)
  set(${out_preparation} COMMAND "${CMAKE_COMMAND}" "-Dfolder=${folder}" -P
                         "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/build_auditor.cmake" PARENT_SCOPE)
endfunction()

# Sets <out_path> to the helper that can read libraries during the configure, or <out_error> to why there is none.
function(_rocmprobe_locate_library_reader out_path out_error)
  _rocmprobe_locate_auditor(auditor preparation)
  cmake_path(GET auditor PARENT_PATH folder)
  _rocmprobe_build_auditor(error "${folder}")
  set(${out_path} "${auditor}" PARENT_SCOPE)
  set(${out_error} "${error}" PARENT_SCOPE)
endfunction()
