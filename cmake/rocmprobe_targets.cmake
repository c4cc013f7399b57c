#[=[
rocmprobe_targets([LIST <arch>...] [DEFAULT <arch>...] [OPTIONAL <arch>...] [SUPPORTED <arch>...]
                  [MIN <arch>=rocm<version>|<arch>=hip<version>...] [COMPILE])

Decides which GPU architectures this directory builds. A target that cannot be built stops the configure, or is
dropped with a warning if it is OPTIONAL. Sets the ROCmProbe_TARGET_* keys, and CMAKE_HIP_ARCHITECTURES, GPU_TARGETS,
AMDGPU_TARGETS and GPU_BUILD_TARGETS alike, and points the HIP compiler and find_package(hip) at the probed install.

Call it once in a directory, before enable_language(HIP) and find_package(hip). See docs/cmake.md.
#]=]
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/detail/arguments.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/detail/user_settings.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/detail/order.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/detail/toolchain.cmake")

# Documented above.
function(rocmprobe_targets)
  set(keywords LIST DEFAULT OPTIONAL SUPPORTED MIN)
  cmake_parse_arguments(PARSE_ARGV 0 arg COMPILE "" "${keywords}")
  _rocmprobe_check_arguments(rocmprobe_targets "${keywords}" COMPILE "${ARGV}")
  _rocmprobe_refuse_second_call()

  _rocmprobe_keyword_arguments(arguments ${keywords} COMPILE)
  _rocmprobe_user_arguments(settings)
  list(APPEND arguments ${settings})
  _rocmprobe_call(targets)
  _rocmprobe_say_or_stop()

  get_property(role GLOBAL PROPERTY CMAKE_ROLE)
  if(role STREQUAL "PROJECT")
    _rocmprobe_check_order("${reply_TARGET_ARCHS}")
    _rocmprobe_reserve_cache_entries()
    _rocmprobe_point_at_install()
  endif()
  message(STATUS "rocmprobe: ${reply_summary}")
  _rocmprobe_publish_keys()
  foreach(name IN ITEMS CMAKE_HIP_ARCHITECTURES GPU_TARGETS AMDGPU_TARGETS GPU_BUILD_TARGETS)
    set(${name} "${reply_TARGET_ARCHS}" PARENT_SCOPE)
  endforeach()
endfunction()
