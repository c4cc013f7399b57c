#[=[
rocmprobe_verify(<target> [EXPECT <arch>...] [IF_ANY] [ALLOW_PARTIAL] [KERNELS] [ALLOW_KERNELS <glob>...])

Audits the target's file after each link, by default against ROCmProbe_TARGET_ARCHS, or what rocmprobe_filter(TARGETS)
left of them. A failure fails the build and renames the file <file>.rejected, so that no later build or install passes
it. IF_ANY passes a file with no GPU code at all. ROCMPROBE_VERIFY=OFF skips audits.

Call it in the directory that makes the target. See docs/reference/audit.md.
#]=]

# Stops unless a step can follow the link of <target>.
function(_rocmprobe_check_verifiable target)
  get_target_property(type ${target} TYPE)
  get_target_property(imported ${target} IMPORTED)
  get_target_property(folder ${target} BINARY_DIR)
  if(imported OR NOT type MATCHES "^(EXECUTABLE|(SHARED|STATIC|MODULE)_LIBRARY)$")
    _rocmprobe_refuse("rocmprobe_verify: this build does not link ${target}"
                      "verify the library or program that it goes into")
  elseif(NOT folder STREQUAL CMAKE_CURRENT_BINARY_DIR)
    _rocmprobe_refuse("rocmprobe_verify: ${target} is made in another directory" "call it there")
  endif()
endfunction()

# Sets <out> to the target that runs before the verified ones, for the settings in the caller's `common`.
function(_rocmprobe_preflight_target out)
  string(MD5 digest "${CMAKE_CURRENT_FUNCTION_LIST_DIR} ${common}")
  get_property(name GLOBAL PROPERTY ROCmProbe_PREFLIGHT_${digest})
  if(NOT name)
    set(name rocmprobe_preflight)
    while(TARGET ${name})
      string(APPEND name _)
    endwhile()
    set_property(GLOBAL PROPERTY ROCmProbe_PREFLIGHT_${digest} ${name})

    set(folder "${CMAKE_BINARY_DIR}/CMakeFiles/${name}.state")
    if(NOT EXISTS "${folder}/relink.stamp")
      file(WRITE "${folder}/relink.stamp" "")
    endif()
    # The install that was configured is meant, wherever the build's environment points.
    set(arguments protocol=2 ${common})
    list(TRANSFORM arguments REPLACE "^env\\.(ROCMPROBE_VERIFY=.*)$" "default.\\1")
    list(PREPEND arguments env.ROCMPROBE_SYSROOT=)
    _rocmprobe_add_argument(arguments folder "${folder}")
    _rocmprobe_locate_auditor(auditor preparation)
    add_custom_target(${name} ${preparation} COMMAND "${auditor}" preflight ${arguments}
                      BYPRODUCTS "${folder}/relink.stamp" WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}"
                      COMMENT "Checking that ROCm is still the configured one" VERBATIM)
    set_target_properties(${name} PROPERTIES ROCmProbe_FOLDER "${folder}" ROCmProbe_AUDITOR "${auditor}")
  endif()
  set(${out} ${name} PARENT_SCOPE)
endfunction()

# Adds the audit after the link of <target>, with the further arguments.
function(_rocmprobe_add_audit_step target)
  _rocmprobe_preflight_target(preflight)
  get_property(folder TARGET ${preflight} PROPERTY ROCmProbe_FOLDER)
  get_property(auditor TARGET ${preflight} PROPERTY ROCmProbe_AUDITOR)
  add_dependencies(${target} ${preflight})
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${folder}/relink.stamp")

  _rocmprobe_later_arguments(arguments)
  _rocmprobe_add_argument(arguments folder "${folder}")
  get_property(type TARGET ${target} PROPERTY TYPE)
  if(type STREQUAL "STATIC_LIBRARY" AND CMAKE_GENERATOR MATCHES Ninja)
    list(APPEND arguments ignores_stamp=) # there, LINK_DEPENDS has no effect
  endif()
  add_custom_command(TARGET ${target} POST_BUILD
                     COMMAND "${auditor}" audit ${arguments} ${ARGN} "raw.file=$<TARGET_FILE:${target}>"
                     WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}" COMMENT "Auditing the GPU code of ${target}" VERBATIM)
endfunction()

# Documented above.
function(rocmprobe_verify name)
  set(flags IF_ANY ALLOW_PARTIAL KERNELS)
  cmake_parse_arguments(PARSE_ARGV 1 arg "${flags}" "" "EXPECT;ALLOW_KERNELS")
  _rocmprobe_check_arguments(rocmprobe_verify "EXPECT;ALLOW_KERNELS" "${flags}" "${ARGN}" ${arg_ALLOW_KERNELS})
  _rocmprobe_real_target(target rocmprobe_verify "${name}")
  _rocmprobe_check_verifiable(${target})
  if(DEFINED arg_ALLOW_KERNELS AND NOT arg_KERNELS)
    _rocmprobe_refuse("rocmprobe_verify: ALLOW_KERNELS needs KERNELS" "add KERNELS")
  endif()

  set(arguments "")
  if(DEFINED arg_EXPECT)
    _rocmprobe_add_argument(arguments EXPECT "${arg_EXPECT}")
    set(expect "${arguments}")
  elseif(DEFINED ROCmProbe_TARGET_ARCHS)
    _rocmprobe_add_argument(arguments EXPECT "${ROCmProbe_TARGET_ARCHS}")
    # The target may still be narrowed after this call.
    set(narrowed "$<JOIN:$<TARGET_PROPERTY:${target},ROCmProbe_NARROWED>,%3B>")
    string(REGEX REPLACE "^EXPECT=(.*)" "EXPECT=$<IF:$<BOOL:${narrowed}>,${narrowed},\\1>" expect "${arguments}")
  endif()
  _rocmprobe_call(verify)
  if(reply_is_off)
    string(PREPEND reply_message_0 "${target}")
  endif()
  _rocmprobe_say_or_stop()
  if(NOT reply_left_alone)
    set_property(TARGET ${target} APPEND PROPERTY ROCmProbe_EXPECTED ${arg_EXPECT})
    _rocmprobe_keyword_arguments(rules ALLOW_KERNELS ${flags})
    _rocmprobe_add_audit_step(${target} "${expect}" ${rules})
  endif()
endfunction()
