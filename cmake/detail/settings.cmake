# The settings that the helper reads, from CMake variables and from the environment.
include_guard(GLOBAL)

# Sets <out> to the environment variable <name>, or to what it was when it was last given: the build tool runs CMake
# again without the environment of the first run.
function(_rocmprobe_environment out name)
  set(value "$ENV{${name}}")
  get_property(exported GLOBAL PROPERTY ROCmProbe_EXPORTED_${name})
  if(value STREQUAL "${exported}")
    # That is our own result, so the builder's wish is what it replaced.
    get_property(value GLOBAL PROPERTY ROCmProbe_REPLACED_${name})
  endif()
  if(NOT "${value}" STREQUAL "")
    if(NOT value MATCHES "\n")
      set(ROCmProbe_ENV_${name} "${value}" CACHE STRING "Remembered from the environment" FORCE)
      mark_as_advanced(ROCmProbe_ENV_${name})
    endif()
  elseif(NOT "$CACHE{ROCmProbe_ENV_${name}}" STREQUAL "")
    set(value "$CACHE{ROCmProbe_ENV_${name}}")
    set(how "cmake -U 'ROCmProbe_ENV_*' forgets it")
    _rocmprobe_say_once(STATUS "${name}=${value} is remembered from an earlier run's environment; ${how}")
  endif()
  set(${out} "${value}" PARENT_SCOPE)
endfunction()

# Sets <out> to the CMake variable <name>, else to the environment's.
function(_rocmprobe_setting out name)
  set(value "${${name}}")
  if(value STREQUAL "")
    _rocmprobe_environment(value ${name})
  endif()
  set(${out} "${value}" PARENT_SCOPE)
endfunction()

# Sets <out> to the helper's arguments for every setting that all its commands share.
function(_rocmprobe_common_arguments out)
  set(arguments "")
  foreach(name IN ITEMS ROCM_PATH BUILD_ROCM_VERSION ROCMPROBE_SYSROOT ROCMPROBE_DEVICES_FROM ROCMPROBE_ASSUME_ROCM
                        ROCMPROBE_ASSUME_HIP ROCMPROBE_NO_RUNTIME ROCMPROBE_TIMEOUT ROCMPROBE_STRICT)
    _rocmprobe_setting(value ${name})
    _rocmprobe_add_argument(arguments env.${name} "${value}")
  endforeach()
  # Only from the environment: FindHIP and other packages use CMake variables of these names for their own results.
  foreach(name IN ITEMS ROCM_HOME HIP_PATH VIRTUAL_ENV CONDA_PREFIX HIPCXX HIP_CLANG_PATH HIP_DEVICE_LIB_PATH)
    _rocmprobe_environment(value ${name})
    _rocmprobe_add_argument(arguments env.${name} "${value}")
  endforeach()
  _rocmprobe_environment(value CMAKE_PREFIX_PATH)
  string(JOIN ";" prefixes ${CMAKE_PREFIX_PATH} ${value})
  _rocmprobe_add_argument(arguments env.CMAKE_PREFIX_PATH "${prefixes}")

  get_property(our_choice GLOBAL PROPERTY ROCmProbe_CHOSEN_COMPILER)
  if(CMAKE_HIP_COMPILER AND NOT CMAKE_HIP_COMPILER STREQUAL "${our_choice}")
    list(GET CMAKE_HIP_COMPILER 0 compiler)
    _rocmprobe_add_argument(arguments compiler "${compiler}")
  endif()
  if(DEFINED CMAKE_HIP_FLAGS)
    separate_arguments(flags UNIX_COMMAND "${CMAKE_HIP_FLAGS}")
  else()
    separate_arguments(flags UNIX_COMMAND "$ENV{HIPFLAGS} ${CMAKE_HIP_FLAGS_INIT}")
  endif()
  _rocmprobe_add_argument(arguments hip_flags "${flags}")
  set(${out} "${arguments}" PARENT_SCOPE)
endfunction()
