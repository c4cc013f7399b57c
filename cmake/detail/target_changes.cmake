# The changes that make targets build the gate's architectures, where no variable can.

# Adapts the hip::device that this directory has imported, if any.
function(_rocmprobe_adapt_hip_device)
  get_property(imported DIRECTORY PROPERTY IMPORTED_TARGETS)
  if(NOT "hip::device" IN_LIST imported)
    return()
  endif()
  # Each architecture comes to depend on the target that links it, so that rocmprobe_filter(TARGETS) can narrow it.
  set(narrowed "$<TARGET_PROPERTY:ROCmProbe_NARROWED>")
  set(is_wanted "$<OR:$<NOT:$<BOOL:${narrowed}>>,$<IN_LIST:\\1,${narrowed}>>")
  foreach(name IN ITEMS INTERFACE_COMPILE_OPTIONS INTERFACE_LINK_LIBRARIES)
    get_property(flags TARGET hip::device PROPERTY ${name})
    string(REGEX REPLACE "--offload-arch=([^ ;>$]+)" "$<${is_wanted}:\\0>" flags "${flags}")
    set_property(TARGET hip::device PROPERTY ${name} "${flags}")
  endforeach()
  # As the C++ compiler, a distribution's clang finds neither HIP nor the device libraries by itself.
  _rocmprobe_missing_flags(flags "${CMAKE_CXX_FLAGS}" ${ROCmProbe__CXX_FLAGS})
  if(NOT flags STREQUAL "")
    set_property(TARGET hip::device APPEND PROPERTY INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX>:${flags}>")
    set_property(TARGET hip::device APPEND PROPERTY INTERFACE_LINK_OPTIONS "$<$<LINK_LANGUAGE:CXX>:${flags}>")
  endif()
endfunction()

# Does to a target what the reply's change number <change> says.
function(_rocmprobe_apply_change change)
  set(target "${reply_target_${change}}")
  set(flags "${reply_flags_${change}}")
  # With -fgpu-rdc, the link makes the GPU code. hip_add_executable() links with hipcc.
  get_property(linker TARGET ${target} PROPERTY LINKER_LANGUAGE)
  if(reply_for_cxx_${change})
    set_property(TARGET ${target} APPEND PROPERTY COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX>:${flags}>")
    set_property(TARGET ${target} APPEND PROPERTY LINK_OPTIONS "$<$<LINK_LANGUAGE:CXX>:${flags}>")
  elseif(reply_scripts_${change} AND linker STREQUAL "HIP")
    set_property(TARGET ${target} APPEND PROPERTY LINK_OPTIONS ${flags})
    # CMake takes that linker for the HIP language's, and refuses such a target if this is empty.
    get_property(archs TARGET ${target} PROPERTY HIP_ARCHITECTURES)
    if(NOT archs)
      set_property(TARGET ${target} PROPERTY HIP_ARCHITECTURES OFF)
    endif()
  endif()
  # FindHIP has written these, and CMake makes the scripts that compile from them after the configure.
  foreach(script IN LISTS reply_scripts_${change})
    file(READ "${script}" text)
    string(REPLACE "\nset(HIP_HIPCC_FLAGS " "\nset(HIP_HIPCC_FLAGS ${flags} " text "${text}")
    file(WRITE "${script}" "${text}")
  endforeach()
endfunction()
