# The cache entries of the variables that a gate sets. They hold the user's request, and never the gate's result.

# Gives each variable of the gate a cache entry until the configure ends. Without one, set(CACHE) in hip-config or a
# dependency would remove the variable, and only in the first configure. It reads the users_<name> of
# _rocmprobe_variable_arguments().
function(_rocmprobe_hold_cache_entries)
  # An empty entry that stays lets a cache editor set it. But it would also change what a parent, or a project's own
  # if(NOT DEFINED), does in the next configure.
  set(may_stay GPU_TARGETS AMDGPU_TARGETS GPU_BUILD_TARGETS)
  set(names CMAKE_HIP_ARCHITECTURES ${may_stay})
  foreach(name IN LISTS names)
    if(NOT "${${name}}" STREQUAL "$CACHE{${name}}" OR NOT CMAKE_CURRENT_BINARY_DIR STREQUAL CMAKE_BINARY_DIR)
      set(may_stay "")
    endif()
  endforeach()
  foreach(name IN LISTS names)
    get_property(is_held GLOBAL PROPERTY ROCmProbe_HELD_${name} SET)
    if(NOT DEFINED CACHE{${name}} AND NOT name IN_LIST may_stay)
      if(CMAKE_CURRENT_BINARY_DIR STREQUAL CMAKE_BINARY_DIR)
        set_property(GLOBAL APPEND PROPERTY ROCmProbe_TEMPORARY_ENTRIES ${name})
      else()
        cmake_language(EVAL CODE "cmake_language(DEFER CALL _rocmprobe_release_cache_entry ${name})")
      endif()
      set_property(GLOBAL PROPERTY ROCmProbe_HELD_${name} "")
      set(set_in "")
      if(NOT "${${name}}" STREQUAL "" AND NOT DEFINED ROCmProbe_TARGET_ARCHS)
        set(set_in "${CMAKE_CURRENT_BINARY_DIR}")
      endif()
      set(ROCmProbe_TEMPORARY_${name} "${set_in}" CACHE INTERNAL "Where the project had set it for a gate, if it had")
    elseif(NOT is_held AND NOT "${users_${name}}" STREQUAL "")
      set_property(GLOBAL PROPERTY ROCmProbe_HELD_${name} "${users_${name}}")
    endif()
    set(${name} "" CACHE STRING "The GPU architectures to build; empty for the project's choice")
  endforeach()
  if(NOT CMAKE_CURRENT_BINARY_DIR STREQUAL CMAKE_BINARY_DIR)
    # What is cached under this gate is no setting for one in a later directory.
    cmake_language(DEFER CALL _rocmprobe_disown_entries CMAKE_HIP_ARCHITECTURES GPU_TARGETS AMDGPU_TARGETS
                   PYTORCH_ROCM_ARCH)
  endif()
  mark_as_advanced(AMDGPU_TARGETS GPU_BUILD_TARGETS)
  _rocmprobe_update_history(CMAKE_HIP_ARCHITECTURES GPU_TARGETS AMDGPU_TARGETS)
endfunction()

# At the end of a subdirectory that has a gate. A value in the entry may be meant for the parent.
function(_rocmprobe_release_cache_entry name)
  if("$CACHE{${name}}" STREQUAL "")
    unset(${name} CACHE)
  endif()
  unset(ROCmProbe_TEMPORARY_${name} CACHE)
  if(NOT name STREQUAL "GPU_BUILD_TARGETS")
    _rocmprobe_update_history(${name})
  endif()
endfunction()

# At the end of the configure, removes the entries that may not stay, and undoes set(CACHE FORCE) of the user's.
function(_rocmprobe_restore_cache_entries)
  get_property(temporary GLOBAL PROPERTY ROCmProbe_TEMPORARY_ENTRIES)
  foreach(name IN LISTS temporary)
    unset(${name} CACHE)
    unset(ROCmProbe_TEMPORARY_${name} CACHE)
  endforeach()
  foreach(name IN ITEMS CMAKE_HIP_ARCHITECTURES GPU_TARGETS AMDGPU_TARGETS)
    get_property(value GLOBAL PROPERTY ROCmProbe_HELD_${name})
    if(NOT "${value}" STREQUAL "" AND NOT value STREQUAL "$CACHE{${name}}")
      set(${name} "${value}" CACHE STRING "The GPU architectures to build; empty for the project's choice" FORCE)
    endif()
  endforeach()
endfunction()

# Removes the entries that a failed configure could not. The project may already have tested one with if(NOT DEFINED),
# so the global property ROCmProbe_STRANDED_<name> is the directory whose gate must see the variable again.
function(_rocmprobe_remove_stranded_entries)
  foreach(name IN ITEMS CMAKE_HIP_ARCHITECTURES GPU_TARGETS AMDGPU_TARGETS GPU_BUILD_TARGETS)
    get_property(is_given GLOBAL PROPERTY ROCmProbe_GIVEN_${name})
    set(set_in "$CACHE{ROCmProbe_TEMPORARY_${name}}")
    if(DEFINED CACHE{ROCmProbe_TEMPORARY_${name}} AND DEFINED CACHE{${name}} AND NOT is_given
       AND ("$CACHE{${name}}" STREQUAL "" OR NOT set_in STREQUAL ""))
      unset(${name} CACHE)
      set_property(GLOBAL PROPERTY ROCmProbe_STRANDED_${name} "${set_in}")
      if(NOT name STREQUAL "GPU_BUILD_TARGETS")
        unset(ROCmProbe_HISTORY_${name} CACHE)
        _rocmprobe_update_history(${name})
        set_property(GLOBAL PROPERTY ROCmProbe_LEFT_${name} -)
      endif()
    endif()
    unset(ROCmProbe_TEMPORARY_${name} CACHE)
  endforeach()
endfunction()
