# The cache entries of the variables that a gate sets. They never hold the gate's result.

# Sets <out> to a text that changes whenever the value of one of them does.
macro(_rocmprobe_cached_lists out)
  set(${out} "$CACHE{CMAKE_HIP_ARCHITECTURES}|$CACHE{GPU_TARGETS}|$CACHE{AMDGPU_TARGETS}|$CACHE{PYTORCH_ROCM_ARCH}")
endmacro()

# Takes what they hold now for the state from which later changes count.
function(_rocmprobe_mark_cache)
  _rocmprobe_cached_lists(lists)
  set_property(GLOBAL PROPERTY ROCmProbe_MARKED "${lists}")
  foreach(name IN ITEMS CMAKE_HIP_ARCHITECTURES GPU_TARGETS AMDGPU_TARGETS PYTORCH_ROCM_ARCH)
    set(state "")
    if(DEFINED CACHE{${name}})
      set(state "=$CACHE{${name}}")
    endif()
    set_property(GLOBAL PROPERTY ROCmProbe_MARKED_${name} "${state}")
  endforeach()
endfunction()

# Records each change since then, as one by the file that has been running, if a gate has come before it.
function(_rocmprobe_note_cache_writes)
  _rocmprobe_cached_lists(lists)
  get_property(marked GLOBAL PROPERTY ROCmProbe_MARKED)
  if(lists STREQUAL "${marked}")
    return()
  endif()
  get_property(has_gate GLOBAL PROPERTY ROCmProbe_GATES SET)
  get_property(file GLOBAL PROPERTY ROCmProbe_RUNNING_FILE)
  foreach(name IN ITEMS CMAKE_HIP_ARCHITECTURES GPU_TARGETS AMDGPU_TARGETS PYTORCH_ROCM_ARCH)
    get_property(earlier GLOBAL PROPERTY ROCmProbe_MARKED_${name})
    if(NOT has_gate OR NOT file OR NOT DEFINED CACHE{${name}} OR "${earlier}" STREQUAL "=$CACHE{${name}}")
      continue()
    endif()
    _rocmprobe_encode(value "$CACHE{${name}}")
    set(record cache_write=${name} ".value=${value}" .gate=${ROCmProbe__GATE})
    _rocmprobe_add_argument(record .file "${file}")
    if(NOT "${earlier}" STREQUAL "")
      list(APPEND record .forced=)
    endif()
    set_property(GLOBAL APPEND PROPERTY ROCmProbe_CACHE_WRITES ${record})
    if(DEFINED ROCmProbe__GATE)
      set_property(GLOBAL PROPERTY ROCmProbe_UNDER_GATE_${name} ".under_gate=${value}")
    endif()
  endforeach()
  _rocmprobe_mark_cache()
endfunction()

# Records which of the further arguments have an entry, at a moment before CMake or hip-config could guess one.
function(_rocmprobe_note_entries_before_guess)
  foreach(name IN LISTS ARGN)
    get_property(is_noted GLOBAL PROPERTY ROCmProbe_PRECEDES_GUESS_${name} SET)
    if(NOT is_noted AND DEFINED CACHE{${name}})
      set_property(GLOBAL PROPERTY ROCmProbe_PRECEDES_GUESS_${name} .precedes_guess=)
    elseif(NOT is_noted)
      set_property(GLOBAL PROPERTY ROCmProbe_PRECEDES_GUESS_${name} "")
    endif()
  endforeach()
endfunction()

# Gives the variable <name> an empty entry, if it has none, until this directory ends. Without one, set(CACHE) in
# hip-config or a dependency would remove the variable.
function(_rocmprobe_hold_cache_entry name)
  if(NOT DEFINED CACHE{${name}})
    # The helper knows such an entry by its help.
    set(${name} "" CACHE STRING "The GPU architectures to build; empty for the project's choice")
    set_property(DIRECTORY APPEND PROPERTY ROCmProbe_HELD ${name})
  endif()
  # -D leaves an entry with no type, which set(CACHE) takes for none.
  set_property(CACHE ${name} PROPERTY TYPE STRING)
  _rocmprobe_mark_cache()
endfunction()

# At the end of a subdirectory. A value that has been forced into an entry may be meant for the parent.
function(_rocmprobe_release_cache_entries)
  _rocmprobe_note_cache_writes()
  get_property(held DIRECTORY PROPERTY ROCmProbe_HELD)
  foreach(name IN LISTS held)
    if("$CACHE{${name}}" STREQUAL "")
      unset(${name} CACHE)
      _rocmprobe_mark_cache()
    endif()
  endforeach()
endfunction()
