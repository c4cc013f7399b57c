# ROCmProbe::config and its two headers.
include_guard(GLOBAL)

# Makes them from the reply to `find`. A header is rewritten only when it changes, so nothing is rebuilt in vain.
function(_rocmprobe_add_config_target)
  get_property(role GLOBAL PROPERTY CMAKE_ROLE)
  if(NOT role STREQUAL "PROJECT" OR NOT DEFINED reply_version_macros)
    return()
  endif()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/rocmprobe-include")
  if(NOT TARGET ROCmProbe::config)
    add_library(ROCmProbe::config INTERFACE IMPORTED)
    set_property(TARGET ROCmProbe::config PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${folder}")
  endif()

  get_property(owner TARGET ROCmProbe::config PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
  get_property(macros TARGET ROCmProbe::config PROPERTY ROCmProbe_MACROS)
  if(owner STREQUAL folder)
    set_property(TARGET ROCmProbe::config PROPERTY ROCmProbe_MACROS "${reply_version_macros}")
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/config.h.in" "${folder}/rocmprobe/config.h" @ONLY)
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/fp8.hpp.in" "${folder}/rocmprobe/fp8.hpp" @ONLY)
  elseif(NOT "${macros}" STREQUAL "${reply_version_macros}")
    message(WARNING "rocmprobe: ROCmProbe::config has the versions of the enclosing project, which found another ROCm\n"
                    "   fix: use one install for both, or find the package only in the subprojects")
  endif()
endfunction()
