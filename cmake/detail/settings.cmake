# The settings that the helper reads, from CMake variables and from the environment.

# Sets the lists of their names, in the caller.
macro(_rocmprobe_setting_names)
  # A CMake variable, else the environment's.
  set(option_names BUILD_ROCM_VERSION ROCMPROBE_SYSROOT ROCMPROBE_DEVICES_FROM ROCMPROBE_ASSUME_ROCM
                   ROCMPROBE_ASSUME_HIP ROCMPROBE_NO_RUNTIME ROCMPROBE_TIMEOUT ROCMPROBE_STRICT ROCMPROBE_VERIFY
                   CMAKE_HIP_PLATFORM HIP_PLATFORM)
  # Other packages cache these too, so each has a history.
  set(arch_names CMAKE_HIP_ARCHITECTURES GPU_TARGETS AMDGPU_TARGETS PYTORCH_ROCM_ARCH)
  set(search_names ROCM_PATH hip_DIR hip_ROOT HIP_ROOT_DIR CMAKE_HIP_COMPILER_ROCM_ROOT Python_EXECUTABLE
                   Python3_EXECUTABLE)
  set(history_names ${arch_names} ${search_names} CMAKE_PREFIX_PATH CMAKE_CXX_COMPILER CMAKE_HIP_COMPILER)
  # Only from the environment: FindHIP and other packages use CMake variables of these names for their own results.
  set(shell_names ROCM_HOME HIP_PATH VIRTUAL_ENV CONDA_PREFIX HIPCXX HIP_CLANG_PATH HIP_DEVICE_LIB_PATH)
endmacro()

# Takes note of what the user has given, before any more of the project runs.
function(_rocmprobe_open_settings)
  _rocmprobe_command_line(command_line)
  set_property(GLOBAL PROPERTY ROCmProbe_COMMAND_LINE "${command_line}")

  _rocmprobe_setting_names()
  _rocmprobe_open_history(${history_names})
  _rocmprobe_remove_stranded_entries()
  _rocmprobe_remember(${arch_names})
  _rocmprobe_remember(ROCM_PATH ROCM_HOME HIP_PATH)
  _rocmprobe_restore_environment(${arch_names} ROCM_PATH ROCM_HOME HIP_PATH)
  _rocmprobe_remember(HIPCXX HIP_CLANG_PATH)
  _rocmprobe_remember(CMAKE_HIP_PLATFORM HIP_PLATFORM)
  foreach(name IN LISTS option_names search_names shell_names
               ITEMS CMAKE_PREFIX_PATH CXX ROCMPROBE_MIN ROCMPROBE_HOST_CXX)
    # These add to a variable of the same name, or yield to it, so no variable replaces them.
    set_property(GLOBAL PROPERTY ROCmProbe_GIVEN_${name})
    _rocmprobe_remember(${name})
  endforeach()
endfunction()

# Sets <out> to the CMake variable <name>, else to the environment's.
function(_rocmprobe_setting out name)
  set(value "${${name}}")
  if(value STREQUAL "")
    _rocmprobe_environment(value ${name})
  endif()
  set(${out} "${value}" PARENT_SCOPE)
endfunction()

# Sets <out> to the helper's arguments for the options, and for the install that find_package found.
function(_rocmprobe_common_arguments out)
  _rocmprobe_setting_names()
  set(arguments "${ROCmProbe__INSTALL}")
  if(arguments STREQUAL "")
    get_property(arguments GLOBAL PROPERTY ROCmProbe_INSTALL)
  endif()
  foreach(name IN LISTS option_names)
    if(NOT "${${name}}$ENV{${name}}$CACHE{ROCmProbe_ENV_${name}}" STREQUAL "")
      _rocmprobe_setting(value ${name})
      _rocmprobe_add_argument(arguments env.${name} "${value}")
    endif()
  endforeach()
  set(${out} "${arguments}" PARENT_SCOPE)
endfunction()

# Rewrites the folders in the list variable <name> as find_package reads them: from the source folder, and with ~.
function(_rocmprobe_resolve_folders name)
  set(folders "")
  foreach(folder IN LISTS ${name})
    if(folder AND NOT (folder MATCHES "^/" AND EXISTS "${folder}"))
      get_filename_component(folder "${folder}" ABSOLUTE)
    endif()
    list(APPEND folders "${folder}")
  endforeach()
  set(${name} "${folders}" PARENT_SCOPE)
endfunction()

# Sets <out> to the helper's arguments for the settings that choose an install and its compiler.
function(_rocmprobe_search_arguments out)
  _rocmprobe_setting_names()
  set(arguments "")
  foreach(name IN LISTS search_names shell_names)
    set(value "")
    if(name IN_LIST search_names)
      _rocmprobe_variable(value cached ${name})
    endif()
    get_property(ours GLOBAL PROPERTY ROCmProbe_CHOSEN_${name})
    if(NOT value OR value STREQUAL "${ours}")
      _rocmprobe_environment(value ${name})
    elseif(name MATCHES "^(hip_DIR|hip_ROOT|HIP_ROOT_DIR)$")
      _rocmprobe_resolve_folders(value)
    endif()
    _rocmprobe_add_argument(arguments env.${name} "${value}")
  endforeach()

  _rocmprobe_variable(prefixes cached CMAKE_PREFIX_PATH)
  _rocmprobe_resolve_folders(prefixes)
  _rocmprobe_environment(value CMAKE_PREFIX_PATH)
  _rocmprobe_add_argument(arguments env.CMAKE_PREFIX_PATH "${prefixes};${value}")

  _rocmprobe_variable(compiler cached CMAKE_CXX_COMPILER)
  if(NOT compiler)
    _rocmprobe_environment(compiler CXX)
  endif()
  string(REGEX REPLACE ";.*" "" compiler "${compiler}")
  _rocmprobe_add_argument(arguments env.CMAKE_CXX_COMPILER "${compiler}")

  _rocmprobe_variable(compiler cached CMAKE_HIP_COMPILER)
  get_property(ours GLOBAL PROPERTY ROCmProbe_CHOSEN_CMAKE_HIP_COMPILER)
  if(compiler AND NOT compiler STREQUAL "${ours}")
    list(GET compiler 0 compiler)
    _rocmprobe_add_argument(arguments compiler "${compiler}")
  endif()
  if(DEFINED CMAKE_HIP_FLAGS)
    _rocmprobe_add_argument(arguments env.HIPFLAGS "${CMAKE_HIP_FLAGS}")
  else()
    _rocmprobe_add_argument(arguments env.HIPFLAGS "$ENV{HIPFLAGS} ${CMAKE_HIP_FLAGS_INIT}")
  endif()
  set(${out} "${arguments}" PARENT_SCOPE)
endfunction()

# Sets <out> to the arguments for a step of the build or a test: those in the caller's `common`, as _rocmprobe_call()
# leaves it. Settings that are given when the step runs come first.
function(_rocmprobe_later_arguments out)
  list(FILTER common EXCLUDE REGEX "^(places|versions)=")
  list(TRANSFORM common REPLACE "^env\\.(.*)$" "default.\\1")
  set(${out} protocol=2 ${common} PARENT_SCOPE)
endfunction()
