#[=[
rocmprobe_filter(<out> [FP8 ocp|fnuz|none|unknown...] [WAVE 32|64] [ARCHS <arch>...])

Sets <out> to the targets of rocmprobe_targets() that meet every condition, for a library or a feature that suits only
some GPUs. The result may be empty. A status line names what is left out.
#]=]
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/detail/arguments.cmake")

# Documented above.
function(rocmprobe_filter _rocmprobe_out)
  set(keywords FP8 WAVE ARCHS)
  if(_rocmprobe_out IN_LIST keywords)
    message(FATAL_ERROR "rocmprobe_filter: the result has no name\n   fix: give a variable's name first")
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 arg "" WAVE "FP8;ARCHS")
  _rocmprobe_check_arguments(rocmprobe_filter "${keywords}" "" "${ARGN}")
  if(NOT DEFINED ROCmProbe_TARGET_ARCHS)
    message(FATAL_ERROR "rocmprobe_filter: there are no targets to filter\n   fix: call rocmprobe_targets() first")
  endif()

  _rocmprobe_keyword_arguments(arguments ${keywords})
  _rocmprobe_add_argument(arguments targets "${ROCmProbe_TARGET_ARCHS}")
  _rocmprobe_call(filter)
  _rocmprobe_say_or_stop()
  message(STATUS "rocmprobe: ${_rocmprobe_out} is ${reply_summary}")
  set_property(GLOBAL PROPERTY "ROCmProbe_FILTERED_${reply_kept}" TRUE)
  set(${_rocmprobe_out} "${reply_kept}" PARENT_SCOPE)
endfunction()
