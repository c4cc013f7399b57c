#[=[
rocmprobe_filter(<out> [FP8 ocp|fnuz|none|unknown...] [MATRIX mfma|wmma|none|unknown...] [WAVE 32|64]
                 [ARCHS <arch>...] [TARGETS <target>...])

Sets <out> to the architectures of rocmprobe_targets() that meet every condition, for a library or a feature that suits
only some GPUs. A status line names what is left out. The result may be empty, unless there are TARGETS: those then
build only the result, and rocmprobe_verify() expects it of them.
#]=]

# Documented above.
function(rocmprobe_filter _rocmprobe_out)
  set(keywords FP8 MATRIX WAVE ARCHS TARGETS)
  if(_rocmprobe_out IN_LIST keywords)
    _rocmprobe_refuse("rocmprobe_filter: the result has no name" "give a variable's name first")
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 arg "" WAVE "FP8;MATRIX;ARCHS;TARGETS")
  _rocmprobe_check_arguments(rocmprobe_filter "${keywords}" "" "${ARGN}" ${arg_TARGETS})
  set(targets "")
  foreach(name IN LISTS arg_TARGETS)
    _rocmprobe_real_target(target rocmprobe_filter "${name}")
    get_property(imported TARGET ${target} PROPERTY IMPORTED)
    get_property(type TARGET ${target} PROPERTY TYPE)
    if(imported OR type MATCHES "^(INTERFACE_LIBRARY|UTILITY)$")
      _rocmprobe_refuse("rocmprobe_filter: this build compiles nothing for ${name}"
                        "name the target that has the sources")
    endif()
    list(APPEND targets ${target})
  endforeach()

  _rocmprobe_keyword_arguments(arguments ${keywords})
  _rocmprobe_add_argument(arguments targets "${ROCmProbe_TARGET_ARCHS}")
  _rocmprobe_call(filter)
  _rocmprobe_say_or_stop()
  if(reply_left_alone)
    set(${_rocmprobe_out} "" PARENT_SCOPE)
    return()
  endif()
  message(STATUS "rocmprobe: ${_rocmprobe_out} is ${reply_summary}")
  string(REPLACE ";" "," result "{${reply_kept}}")
  set_property(GLOBAL APPEND PROPERTY ROCmProbe_FILTERED_${ROCmProbe__GATE} "${result}")
  if(NOT targets STREQUAL "")
    set_target_properties(${targets} PROPERTIES HIP_ARCHITECTURES "${reply_kept}" ROCmProbe_NARROWED "${reply_kept}")
  endif()
  set(${_rocmprobe_out} "${reply_kept}" PARENT_SCOPE)
endfunction()
