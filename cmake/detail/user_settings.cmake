# Telling the user's choice of architectures from what CMake, hip-config and we ourselves put in the same variables.
include_guard(GLOBAL)

# Sets <out> to who wrote the value of <name> into the cache, if that was not the user.
function(_rocmprobe_guessed_by out name)
  set(${out} "" PARENT_SCOPE)
  if(NOT DEFINED CACHE{${name}} OR NOT "${${name}}" STREQUAL "$CACHE{${name}}")
    return()
  endif()
  # -D resets an entry's help, so the help tells who wrote it last. hip-config counts only if it has run in this tree.
  get_property(help CACHE ${name} PROPERTY HELPSTRING)
  if(help STREQUAL "HIP architectures" AND EXISTS "${CMAKE_BINARY_DIR}/CMakeFiles/${CMAKE_VERSION}/CompilerIdHIP")
    set(author CMake)
  elseif(help MATCHES "^(AMD )?GPU targets to compile for$" AND (TARGET hip::device OR DEFINED CACHE{hip_DIR}))
    set(author hip-config)
  else()
    return()
  endif()
  # A cache editor keeps the help, so a value that has changed since we first saw it is the user's.
  if(NOT DEFINED CACHE{ROCmProbe_GUESS_${name}})
    set(ROCmProbe_GUESS_${name} "${${name}}" CACHE INTERNAL "What ${author} wrote")
  endif()
  if("${${name}}" STREQUAL "$CACHE{ROCmProbe_GUESS_${name}}")
    set(${out} "${author}" PARENT_SCOPE)
  endif()
endfunction()

# Sets <out> to the helper's arguments for the user's settings, and for the result of an enclosing project.
function(_rocmprobe_user_arguments out)
  set(arguments "")
  if(DEFINED ROCmProbe_TARGET_ARCHS)
    _rocmprobe_add_argument(arguments inherited "${ROCmProbe_TARGET_ARCHS}")
    _rocmprobe_add_argument(arguments inherited_source "${ROCmProbe_TARGET_SOURCE}")
  endif()
  foreach(name IN ITEMS CMAKE_HIP_ARCHITECTURES GPU_TARGETS AMDGPU_TARGETS PYTORCH_ROCM_ARCH)
    _rocmprobe_environment(value ${name})
    _rocmprobe_add_argument(arguments env.${name} "${value}")

    set(value "${${name}}")
    if(value STREQUAL "")
      continue()
    endif()
    # The enclosing call has set three of them, and has considered what the cache holds.
    if(DEFINED ROCmProbe_TARGET_ARCHS AND (value STREQUAL ROCmProbe_TARGET_ARCHS OR name STREQUAL "PYTORCH_ROCM_ARCH"))
      continue()
    endif()
    _rocmprobe_guessed_by(author ${name})
    if(author STREQUAL "")
      _rocmprobe_add_argument(arguments ${name} "${value}")
    elseif(author STREQUAL "CMake")
      message(STATUS "rocmprobe: ${name}=${value} is CMake's own guess, and is ignored")
    else()
      # hip-config also rewrites the help of what the user gave, so this may be a value that the user set.
      message(WARNING "rocmprobe: ${name}=${value} is ignored, since hip-config wrote that cache entry\n"
                      "   fix: call rocmprobe_targets() before find_package(hip), "
                      "and give -D${name} again if you mean it")
    endif()
  endforeach()
  set(${out} "${arguments}" PARENT_SCOPE)
endfunction()

# hip-config caches these variables unless they have entries. Empty ones keep our result out of the cache, where the
# next run would take it for the value that the user set.
function(_rocmprobe_reserve_cache_entries)
  foreach(name IN ITEMS GPU_TARGETS AMDGPU_TARGETS GPU_BUILD_TARGETS)
    # Left behind by a subproject, an entry would keep the parent from giving it a default of its own.
    if(NOT DEFINED CACHE{${name}} AND NOT CMAKE_CURRENT_BINARY_DIR STREQUAL CMAKE_BINARY_DIR)
      cmake_language(EVAL CODE "cmake_language(DEFER CALL unset ${name} CACHE)")
    endif()
    set(${name} "" CACHE STRING "The GPU architectures to build; empty for the project's choice")
  endforeach()
  mark_as_advanced(AMDGPU_TARGETS GPU_BUILD_TARGETS)
endfunction()
