#[=[
rocmprobe_targets([LIST <arch>...] [DEFAULT <arch>...] [OPTIONAL <arch>...] [SUPPORTED <arch>...] [DROP_UNSUPPORTED]
                  [MIN <arch>=rocm<version>|<arch>=hip<version>...] [NEEDS <library>...] [COMPILE])

Decides which GPU architectures the targets made after it build, in this directory and below. One that cannot be built,
or that a library in NEEDS lacks, stops the configure, or is dropped with a warning if it is OPTIONAL. Sets the
ROCmProbe_TARGET_* keys, and CMAKE_HIP_ARCHITECTURES, GPU_TARGETS, AMDGPU_TARGETS and GPU_BUILD_TARGETS alike, and
points the HIP compiler, find_package(hip) and FindHIP at the probed install. At the end of the configure, each target
is compared with it.
Call it before enable_language(HIP) and find_package(hip). See docs/reference/cmake.md.
#]=]

# Documented above.
function(rocmprobe_targets)
  set(keywords LIST DEFAULT OPTIONAL SUPPORTED MIN NEEDS)
  set(flags COMPILE DROP_UNSUPPORTED)
  cmake_parse_arguments(PARSE_ARGV 0 arg "${flags}" "" "${keywords}")
  _rocmprobe_check_arguments(rocmprobe_targets "${keywords}" "${flags}" "${ARGV}" RCCL)

  _rocmprobe_keyword_arguments(arguments ${keywords} ${flags})
  _rocmprobe_search_arguments(search)
  _rocmprobe_variable_arguments(variables)
  _rocmprobe_request_arguments(request)
  _rocmprobe_earlier_compiler(compiler)
  list(APPEND arguments ${search} ${variables} ${request})
  _rocmprobe_add_argument(arguments earlier_compiler "${compiler}")
  _rocmprobe_add_library_places(arguments ${arg_NEEDS})
  _rocmprobe_call(targets)
  _rocmprobe_say_or_stop()
  if(reply_left_alone)
    return()
  endif()

  get_property(role GLOBAL PROPERTY CMAKE_ROLE)
  if(role STREQUAL "PROJECT")
    _rocmprobe_record_gate(gate)
    set(ROCmProbe__GATE ${gate} PARENT_SCOPE)
    _rocmprobe_hold_cache_entries()
    _rocmprobe_point_at_install()
  endif()
  message(STATUS "rocmprobe: ${reply_summary}")
  _rocmprobe_publish_keys()
  foreach(name IN ITEMS CMAKE_HIP_ARCHITECTURES GPU_TARGETS AMDGPU_TARGETS GPU_BUILD_TARGETS)
    set(${name} "${reply_TARGET_ARCHS}" PARENT_SCOPE)
  endforeach()
endfunction()
