# The end of the configure, at which each target is compared with its gate, and the hooks that lead there.

# Called by each find_package(ROCmProbe), and acts in the first.
function(_rocmprobe_begin_configure)
  get_property(has_begun GLOBAL PROPERTY ROCmProbe_COMMAND_LINE SET)
  get_property(role GLOBAL PROPERTY CMAKE_ROLE)
  if(has_begun)
    return()
  endif()
  _rocmprobe_open_settings()
  if(NOT role STREQUAL "PROJECT")
    return()
  endif()

  set(directory "${CMAKE_CURRENT_BINARY_DIR}")
  while(NOT directory STREQUAL CMAKE_BINARY_DIR AND NOT directory STREQUAL CMAKE_SOURCE_DIR)
    _rocmprobe_watch_directory("${directory}")
    get_property(directory DIRECTORY "${directory}" PROPERTY PARENT_DIRECTORY)
  endwhile()
  # It is deferred twice, so that it also follows the calls that the project defers.
  cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL cmake_language DEFER CALL _rocmprobe_finish)
  variable_watch(CMAKE_CURRENT_LIST_DIR _rocmprobe_on_list_file)
  variable_watch(CMAKE_FIND_PACKAGE_NAME _rocmprobe_on_find_package)
  variable_watch(CMAKE_HIP_COMPILER_ID_RUN _rocmprobe_on_enable_hip)
endfunction()

# Arranges that _rocmprobe_finish_directory() runs at the end of <directory>.
function(_rocmprobe_watch_directory directory)
  get_property(is_watched DIRECTORY "${directory}" PROPERTY ROCmProbe_WATCHED)
  if(NOT is_watched)
    set_property(DIRECTORY "${directory}" PROPERTY ROCmProbe_WATCHED TRUE)
    cmake_language(DEFER DIRECTORY "${directory}" CALL _rocmprobe_finish_directory)
  endif()
endfunction()

# Only code that runs in a directory can read its imported targets, or tell apart a source folder that is added twice.
function(_rocmprobe_on_list_file name access value)
  if(access STREQUAL "MODIFIED_ACCESS" AND value STREQUAL CMAKE_CURRENT_SOURCE_DIR
     AND NOT CMAKE_CURRENT_BINARY_DIR STREQUAL CMAKE_BINARY_DIR)
    _rocmprobe_watch_directory("${CMAKE_CURRENT_BINARY_DIR}")
  endif()
endfunction()

# An entry that is there before hip-config runs is not its guess.
function(_rocmprobe_on_find_package name access value)
  # The variable gets its value anew after each package that hip-config itself finds.
  get_property(has_met_hip GLOBAL PROPERTY ROCmProbe_MET_HIP)
  if(value STREQUAL "hip" AND NOT has_met_hip)
    set_property(GLOBAL PROPERTY ROCmProbe_MET_HIP TRUE)
    _rocmprobe_claim_entries(GPU_TARGETS AMDGPU_TARGETS)
  endif()
endfunction()

# CMake reads this variable shortly before it guesses the architectures.
function(_rocmprobe_on_enable_hip name access)
  if(access STREQUAL "UNKNOWN_READ_ACCESS")
    _rocmprobe_claim_entries(CMAKE_HIP_ARCHITECTURES)
  endif()
endfunction()

# Adapts the hip::device that this directory has imported, if any.
function(_rocmprobe_adapt_hip_device)
  get_property(imported DIRECTORY PROPERTY IMPORTED_TARGETS)
  if(NOT "hip::device" IN_LIST imported)
    return()
  endif()
  # Each architecture comes to depend on the target that links it, so that rocmprobe_filter(TARGETS) can narrow it.
  set(narrowed "$<TARGET_PROPERTY:ROCmProbe_NARROWED>")
  foreach(name IN ITEMS INTERFACE_COMPILE_OPTIONS INTERFACE_LINK_LIBRARIES)
    get_property(flags TARGET hip::device PROPERTY ${name})
    string(REGEX REPLACE "--offload-arch=([^ ;>$]+)" "$<$<OR:$<NOT:$<BOOL:${narrowed}>>,$<IN_LIST:\\1,${narrowed}>>:\\0>"
                         flags "${flags}")
    set_property(TARGET hip::device PROPERTY ${name} "${flags}")
  endforeach()
  # As the C++ compiler, a distribution's clang finds neither HIP nor the device libraries by itself.
  _rocmprobe_missing_flags(flags "${CMAKE_CXX_FLAGS}" ${ROCmProbe__CXX_FLAGS})
  if(NOT flags STREQUAL "")
    set_property(TARGET hip::device APPEND PROPERTY INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX>:${flags}>")
    set_property(TARGET hip::device APPEND PROPERTY INTERFACE_LINK_OPTIONS "$<$<LINK_LANGUAGE:CXX>:${flags}>")
  endif()
endfunction()

# At the end of a subdirectory.
function(_rocmprobe_finish_directory)
  _rocmprobe_describe_imports()
  _rocmprobe_adapt_hip_device()
  get_property(parent DIRECTORY PROPERTY PARENT_DIRECTORY)
  set_property(DIRECTORY "${parent}" APPEND PROPERTY ROCmProbe_CHILDREN "${CMAKE_CURRENT_BINARY_DIR}")

  # If it has found another copy of rocmprobe, the parent goes on with its own.
  get_directory_property(config DIRECTORY "${parent}" DEFINITION ROCmProbe_CONFIG)
  get_directory_property(modules DIRECTORY "${parent}" DEFINITION ROCmProbe__MODULES)
  if(modules AND NOT config STREQUAL "${ROCmProbe_CONFIG}")
    include("${modules}/load.cmake")
  endif()
endfunction()

# Does to a target what the reply's change number <change> says.
function(_rocmprobe_apply_change change)
  set(target "${reply_target_${change}}")
  set(flags "${reply_flags_${change}}")
  if(NOT reply_narrowed_${change} STREQUAL "")
    set_property(TARGET ${target} PROPERTY ROCmProbe_NARROWED "${reply_narrowed_${change}}")
  endif()
  # With -fgpu-rdc, the link makes the GPU code. hip_add_executable() links with hipcc.
  get_property(linker TARGET ${target} PROPERTY LINKER_LANGUAGE)
  if(reply_for_cxx_${change})
    set_property(TARGET ${target} APPEND PROPERTY COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX>:${flags}>")
    set_property(TARGET ${target} APPEND PROPERTY LINK_OPTIONS "$<$<LINK_LANGUAGE:CXX>:${flags}>")
  elseif(reply_scripts_${change} AND linker STREQUAL "HIP")
    set_property(TARGET ${target} APPEND PROPERTY LINK_OPTIONS ${flags})
  endif()
  # FindHIP has written these, and CMake makes the scripts that compile from them after the configure.
  foreach(script IN LISTS reply_scripts_${change})
    file(READ "${script}" text)
    string(REPLACE "\nset(HIP_HIPCC_FLAGS " "\nset(HIP_HIPCC_FLAGS ${flags} " text "${text}")
    file(WRITE "${script}" "${text}")
  endforeach()
endfunction()

# At the end of the top directory.
function(_rocmprobe_finish)
  # A copy of release 1.0 may have replaced some of our functions since.
  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/load.cmake")
  _rocmprobe_setting_names()
  _rocmprobe_common_arguments(arguments)
  get_property(gates GLOBAL PROPERTY ROCmProbe_GATES)
  get_property(is_found GLOBAL PROPERTY ROCmProbe_INSTALL SET)
  set(request "")
  if(is_found OR NOT "${gates}" STREQUAL "")
    foreach(gate IN LISTS gates)
      get_property(record GLOBAL PROPERTY ROCmProbe_GATE_${gate})
      get_property(filtered GLOBAL PROPERTY ROCmProbe_FILTERED_${gate})
      list(APPEND arguments ${record})
      _rocmprobe_add_argument(arguments .filtered "${filtered}")
    endforeach()
    _rocmprobe_author(author CMAKE_HIP_ARCHITECTURES)
    set(guess "")
    if(author)
      _rocmprobe_add_argument(guess .guessed_archs "$CACHE{CMAKE_HIP_ARCHITECTURES}")
    endif()
    _rocmprobe_describe_imports()
    _rocmprobe_adapt_hip_device()
    _rocmprobe_begin_request(request ${arguments})
    _rocmprobe_describe_directory("${request}" "${CMAKE_BINARY_DIR}" ${guess})
  endif()
  _rocmprobe_restore_cache_entries()
  _rocmprobe_close_history(${history_names})

  if(NOT request STREQUAL "")
    _rocmprobe_send(reply project "${request}")
    _rocmprobe_read_reply()
    _rocmprobe_say_or_stop()
    foreach(change IN LISTS reply_changes)
      _rocmprobe_apply_change(${change})
    endforeach()
  endif()
endfunction()
