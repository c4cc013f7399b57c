#[=[
rocmprobe_targets([LIST <arch>...] [DEFAULT <arch>...] [OPTIONAL <arch>...] [SUPPORTED <arch>...] [DROP_UNSUPPORTED]
                  [MIN <arch>=rocm<version>|<arch>=hip<version>...] [NEEDS <library>...] [COMPILE]
                  [ALLOW_DROP <arch>...] [SETTING <variable>] [RESULT <out>])

Decides which GPU architectures the targets made after it build, in this directory and below. One that cannot be built,
or that a library in NEEDS lacks, stops the configure, or is dropped with a warning if it is OPTIONAL. Sets the
ROCmProbe_TARGET_* keys, and CMAKE_HIP_ARCHITECTURES, GPU_TARGETS, AMDGPU_TARGETS and GPU_BUILD_TARGETS alike, and
points the HIP compiler, find_package(hip) and FindHIP at the probed install. At the end of the configure, each target
is compared with it. With RESULT, <out> is FALSE where there is no ROCm, or neither a request nor a GPU.
Call it before enable_language(HIP) and find_package(hip). See docs/reference/cmake.md.
#]=]

# Documented above.
function(rocmprobe_targets)
  set(lists LIST DEFAULT OPTIONAL SUPPORTED MIN NEEDS ALLOW_DROP)
  set(keywords ${lists} SETTING RESULT)
  set(flags COMPILE DROP_UNSUPPORTED)
  cmake_parse_arguments(PARSE_ARGV 0 arg "${flags}" "SETTING;RESULT" "${lists}")
  _rocmprobe_check_arguments(rocmprobe_targets "${keywords}" "${flags}" "${ARGV}" RCCL ${arg_SETTING} ${arg_RESULT})
  if(DEFINED arg_SETTING AND NOT arg_SETTING MATCHES "^[A-Za-z_][A-Za-z0-9_]*$")
    _rocmprobe_refuse("rocmprobe_targets: SETTING is '${arg_SETTING}', which is not a variable's name"
                      "give the name, and not its value")
  endif()

  # ROCm exists for no other host, and the helper could not run to say so.
  if(DEFINED arg_RESULT AND NOT CMAKE_HOST_SYSTEM_NAME MATCHES "^(Linux|Windows)$")
    set(${arg_RESULT} FALSE PARENT_SCOPE)
    return()
  endif()

  _rocmprobe_keyword_arguments(arguments ${keywords} ${flags})
  _rocmprobe_setting_arguments(settings "${arg_SETTING}")
  _rocmprobe_request_arguments(request)
  _rocmprobe_earlier_compiler(compiler)
  list(APPEND arguments ${settings} ${request})
  _rocmprobe_add_argument(arguments earlier_compiler "${compiler}")
  _rocmprobe_add_library_places(${arg_NEEDS})
  _rocmprobe_call(targets)
  _rocmprobe_say_or_stop()
  if(reply_left_alone OR reply_is_off)
    if(DEFINED arg_RESULT)
      set(${arg_RESULT} FALSE PARENT_SCOPE)
    endif()
    return()
  endif()

  set(variables CMAKE_HIP_ARCHITECTURES GPU_TARGETS AMDGPU_TARGETS GPU_BUILD_TARGETS)
  get_property(role GLOBAL PROPERTY CMAKE_ROLE)
  if(role STREQUAL "PROJECT")
    _rocmprobe_record_gate(gate)
    set(ROCmProbe__GATE ${gate} PARENT_SCOPE)
    foreach(name IN LISTS variables)
      _rocmprobe_hold_cache_entry(${name})
    endforeach()
    _rocmprobe_point_at_install()
  endif()
  message(STATUS "rocmprobe: ${reply_summary}")
  _rocmprobe_publish_keys()
  foreach(name IN LISTS variables)
    set(${name} "${reply_TARGET_ARCHS}" PARENT_SCOPE)
  endforeach()
  if(DEFINED arg_SETTING)
    set(ROCmProbe__OWN_SETTINGS ${ROCmProbe__OWN_SETTINGS} ${arg_SETTING} PARENT_SCOPE)
  endif()
  if(DEFINED arg_RESULT)
    set(${arg_RESULT} TRUE PARENT_SCOPE)
  endif()
endfunction()
