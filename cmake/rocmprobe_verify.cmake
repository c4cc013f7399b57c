#[=[
rocmprobe_verify(<target> [EXPECT <arch>...] [ALLOW_PARTIAL] [KERNELS] [ALLOW_KERNELS <glob>...])

Audits the target's file after each link, by default against ROCmProbe_TARGET_ARCHS. A failure fails the build and
renames the file <file>.rejected, so that no later build or install passes it. ROCMPROBE_VERIFY=OFF skips audits.

Call it in the directory that makes the target. See docs/audit.md.
#]=]
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/detail/arguments.cmake")

# Stops unless a step can follow the link of <target>.
function(_rocmprobe_check_verifiable target)
  get_target_property(type ${target} TYPE)
  get_target_property(imported ${target} IMPORTED)
  get_target_property(folder ${target} BINARY_DIR)
  if(imported OR NOT type MATCHES "^(EXECUTABLE|(SHARED|STATIC|MODULE)_LIBRARY)$")
    message(FATAL_ERROR "rocmprobe_verify: this build does not link ${target}\n"
                        "   fix: verify the library or program that it goes into")
  elseif(NOT folder STREQUAL CMAKE_CURRENT_BINARY_DIR)
    message(FATAL_ERROR "rocmprobe_verify: ${target} is made in another directory\n   fix: call it there")
  endif()
endfunction()

# Documented above.
function(rocmprobe_verify target)
  set(flags ALLOW_PARTIAL KERNELS)
  cmake_parse_arguments(PARSE_ARGV 1 arg "${flags}" "" "EXPECT;ALLOW_KERNELS")
  _rocmprobe_check_arguments(rocmprobe_verify "EXPECT;ALLOW_KERNELS" "${flags}" "${ARGN}")
  if(NOT TARGET "${target}")
    message(FATAL_ERROR "rocmprobe_verify: '${target}' is no target\n   fix: call it after add_library()")
  endif()
  get_target_property(real ${target} ALIASED_TARGET)
  if(real)
    set(target ${real})
  endif()
  _rocmprobe_check_verifiable(${target})
  if(DEFINED arg_ALLOW_KERNELS AND NOT arg_KERNELS)
    message(FATAL_ERROR "rocmprobe_verify: ALLOW_KERNELS needs KERNELS\n   fix: add KERNELS")
  elseif(NOT DEFINED arg_EXPECT AND NOT DEFINED ROCmProbe_TARGET_ARCHS)
    message(FATAL_ERROR "rocmprobe_verify: there is nothing to expect\n"
                        "   fix: call rocmprobe_targets() first, or give EXPECT")
  elseif(NOT DEFINED arg_EXPECT)
    set(arg_EXPECT "${ROCmProbe_TARGET_ARCHS}")
  endif()

  _rocmprobe_keyword_arguments(audit EXPECT ALLOW_KERNELS ${flags})
  _rocmprobe_setting(wanted ROCMPROBE_VERIFY)
  set(arguments ${audit})
  _rocmprobe_add_argument(arguments env.ROCMPROBE_VERIFY "${wanted}")
  _rocmprobe_add_argument(arguments target "${target}")
  _rocmprobe_call(verify)
  _rocmprobe_say_or_stop()
  if(NOT reply_skip)
    _rocmprobe_later_command(command audit)
    add_custom_command(TARGET ${target} POST_BUILD COMMAND ${command} ${audit} "raw.file=$<TARGET_FILE:${target}>"
                       WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}" COMMENT "Auditing the GPU code of ${target}" VERBATIM)
  endif()
endfunction()
