# ROCmProbe::config and its headers.

# Sets <out> to the versions that the target has, if an enclosing directory made it.
function(_rocmprobe_enclosing_header_versions out)
  set(${out} "" PARENT_SCOPE)
  if(TARGET ROCmProbe::config)
    get_property(owner TARGET ROCmProbe::config PROPERTY BINARY_DIR)
    get_property(versions TARGET ROCmProbe::config PROPERTY ROCmProbe_VERSIONS)
    if(NOT owner STREQUAL CMAKE_CURRENT_BINARY_DIR)
      set(${out} "${versions}" PARENT_SCOPE)
    endif()
  endif()
endfunction()

# Makes them from the reply to `find`. A header is rewritten only when it changes, so nothing is rebuilt in vain.
function(_rocmprobe_add_config_target)
  get_property(role GLOBAL PROPERTY CMAKE_ROLE)
  if(NOT role STREQUAL "PROJECT" OR reply_version_macros STREQUAL "")
    return()
  endif()
  set(owner "${CMAKE_CURRENT_BINARY_DIR}")
  if(TARGET ROCmProbe::config)
    get_property(owner TARGET ROCmProbe::config PROPERTY BINARY_DIR)
  endif()
  set(folder "${owner}/CMakeFiles/rocmprobe-include")
  if(NOT TARGET ROCmProbe::config)
    add_library(ROCmProbe::config INTERFACE IMPORTED)
    set_property(TARGET ROCmProbe::config PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${folder}")
  endif()

  if(owner STREQUAL CMAKE_CURRENT_BINARY_DIR)
    set_property(TARGET ROCmProbe::config PROPERTY ROCmProbe_VERSIONS "${reply_header_versions}")
    # A subproject's copy of release 1.0 compares this one.
    set_property(TARGET ROCmProbe::config PROPERTY ROCmProbe_MACROS "${reply_version_macros}")
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/config.h.in" "${folder}/rocmprobe/config.h" @ONLY)
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/fp8.hpp.in" "${folder}/rocmprobe/fp8.hpp" @ONLY)
  endif()
  # Where a parent's copy of release 1.0 made the target, it lacks this header.
  get_property(has_arch_header TARGET ROCmProbe::config PROPERTY ROCmProbe_HAS_ARCH_HEADER)
  if(NOT has_arch_header)
    set_property(TARGET ROCmProbe::config PROPERTY ROCmProbe_HAS_ARCH_HEADER TRUE)
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/arch.hpp.in" "${folder}/rocmprobe/arch.hpp" @ONLY)
  endif()
endfunction()
