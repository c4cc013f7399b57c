#[=[
rocmprobe_export(ARRAYS | PYTORCH)

Copies results to the names that other code reads. What is unknown is left unset.

ARRAYS   rocm_version_arr, hip_version_arr and device_arch_arr, as `rocmprobe env` sets them in a shell.
PYTORCH  ROCM_VERSION_DEV with _MAJOR, _MINOR, _PATCH and _INT, and TORCH_HIP_VERSION. Also ROCM_PATH,
         HIP_CLANG_PATH and PYTORCH_ROCM_ARCH in the environment, where find_package(Torch) reads them: call it after
         rocmprobe_targets() and before find_package(Torch).
#]=]

# Sets <name> in the caller's caller to the value of <key>, or unsets it.
macro(_rocmprobe_export_key name key)
  if(DEFINED ROCmProbe_${key})
    set(${name} "${ROCmProbe_${key}}" PARENT_SCOPE)
  else()
    unset(${name} PARENT_SCOPE)
  endif()
endmacro()

# Documented above.
function(rocmprobe_export)
  cmake_parse_arguments(PARSE_ARGV 0 arg "ARRAYS;PYTORCH" "" "")
  _rocmprobe_check_arguments(rocmprobe_export "" "ARRAYS;PYTORCH" "${ARGV}")
  if(NOT arg_ARRAYS AND NOT arg_PYTORCH)
    _rocmprobe_refuse("rocmprobe_export: nothing is named" "give ARRAYS or PYTORCH")
  endif()

  if(arg_ARRAYS)
    _rocmprobe_export_key(rocm_version_arr ROCM_VERSION_ARR)
    _rocmprobe_export_key(hip_version_arr HIP_VERSION_ARR)
    _rocmprobe_export_key(device_arch_arr DEVICE_ARCHS)
  endif()
  if(arg_PYTORCH)
    foreach(part IN ITEMS "" _MAJOR _MINOR _PATCH _INT)
      _rocmprobe_export_key(ROCM_VERSION_DEV${part} ROCM_VERSION${part})
    endforeach()
    unset(TORCH_HIP_VERSION PARENT_SCOPE)
    if(DEFINED ROCmProbe_HIP_VERSION)
      math(EXPR packed "${ROCmProbe_HIP_VERSION_MAJOR} * 100 + ${ROCmProbe_HIP_VERSION_MINOR}")
      set(TORCH_HIP_VERSION ${packed} PARENT_SCOPE)
    endif()
    _rocmprobe_export_environment(ROCM_PATH "${ROCmProbe_ROCM_ROOT}")
    _rocmprobe_export_environment(PYTORCH_ROCM_ARCH "${ROCmProbe_TARGET_ARCHS}")
    if(DEFINED ROCmProbe_ROCM_ROOT)
      _rocmprobe_search_arguments(arguments)
      _rocmprobe_call(export)
      _rocmprobe_say_or_stop()
      _rocmprobe_export_environment(HIP_CLANG_PATH "${reply_compiler_folder}")
    endif()
  endif()
endfunction()
