# Following a configure through its directories, for what cannot be read once it has ended. Nothing here changes the
# project.

# Acts once in a configure.
function(_rocmprobe_follow_directories)
  get_property(is_followed GLOBAL PROPERTY ROCmProbe_FOLLOWED)
  if(is_followed)
    return()
  endif()
  set_property(GLOBAL PROPERTY ROCmProbe_FOLLOWED TRUE)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}")
  while(NOT folder STREQUAL CMAKE_BINARY_DIR AND NOT folder STREQUAL CMAKE_SOURCE_DIR)
    _rocmprobe_watch_directory("${folder}")
    get_property(folder DIRECTORY "${folder}" PROPERTY PARENT_DIRECTORY)
  endwhile()
  variable_watch(CMAKE_CURRENT_LIST_DIR _rocmprobe_on_list_folder)
  _rocmprobe_wrap_definitions(add_definitions)
  _rocmprobe_wrap_definitions(remove_definitions)
endfunction()

# Arranges that _rocmprobe_finish_directory() runs at the end of <directory>.
function(_rocmprobe_watch_directory directory)
  set_property(DIRECTORY "${directory}" PROPERTY ROCmProbe_WATCHED TRUE)
  # It is deferred twice, so that it also follows the calls that the project defers.
  cmake_language(DEFER DIRECTORY "${directory}" CALL cmake_language DEFER CALL _rocmprobe_finish_directory)
endfunction()

# Acts at the start of each subdirectory.
function(_rocmprobe_on_list_folder name access value)
  if(NOT access STREQUAL "MODIFIED_ACCESS" OR NOT value STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    return()
  endif()
  get_property(is_watched DIRECTORY PROPERTY ROCmProbe_WATCHED)
  get_property(parent DIRECTORY PROPERTY PARENT_DIRECTORY)
  if(parent AND NOT is_watched)
    _rocmprobe_watch_directory("${CMAKE_CURRENT_BINARY_DIR}")
    # A source folder that is added several times is told apart only by its binary folders, which CMake does not list.
    set_property(DIRECTORY "${parent}" APPEND PROPERTY ROCmProbe_CHILDREN "${CMAKE_CURRENT_BINARY_DIR}")
    get_property(flags DIRECTORY "${parent}" PROPERTY ROCmProbe_DEFINITIONS)
    set_property(DIRECTORY PROPERTY ROCmProbe_DEFINITIONS "${flags}")
    set_property(DIRECTORY PROPERTY ROCmProbe_SEEN_WHOLE TRUE)
  endif()
endfunction()

# CMake shows no flag that add_definitions() was given, so <command> is wrapped. When a command is defined again, the
# old one gets a '_' before its name. The built-in one is moved twice, so that a project can still wrap it too.
function(_rocmprobe_wrap_definitions command)
  set(names ${command} _${command})
  if(COMMAND __${command})
    return()
  elseif(COMMAND _${command})
    set(names _${command})
  endif()
  foreach(name IN LISTS names)
    cmake_language(EVAL CODE "function(${name})\n_rocmprobe_pass_on_definitions(${command})\nendfunction()")
  endforeach()
endfunction()

# The body of that wrapper. It passes the arguments on by their positions, which keeps each as it is.
macro(_rocmprobe_pass_on_definitions command)
  get_property(flags DIRECTORY PROPERTY ROCmProbe_DEFINITIONS)
  set(words "")
  set(position 0)
  while(position LESS ARGC)
    set(argument ARGV${position})
    string(APPEND words " \"\${${argument}}\"")
    if("${command}" STREQUAL "add_definitions")
      string(APPEND flags " ${${argument}} ")
    else()
      string(REPLACE " ${${argument}} " " " flags "${flags}")
    endif()
    math(EXPR position "${position} + 1")
  endwhile()
  set_property(DIRECTORY PROPERTY ROCmProbe_DEFINITIONS "${flags}")
  cmake_language(EVAL CODE "__${command}(${words})")
endmacro()

# At the end of a subdirectory.
function(_rocmprobe_finish_directory)
  _rocmprobe_describe_imports()
  get_property(is_found GLOBAL PROPERTY ROCmProbe_COMMAND_LINE SET)
  if(is_found)
    _rocmprobe_adapt_hip_device()
  endif()
  _rocmprobe_release_cache_entries()
  get_property(parent DIRECTORY PROPERTY PARENT_DIRECTORY)
  get_directory_property(outer_gate DIRECTORY "${parent}" DEFINITION ROCmProbe__GATE)
  if(DEFINED ROCmProbe__GATE AND outer_gate STREQUAL "")
    set_property(GLOBAL PROPERTY ROCmProbe_LENDER ${ROCmProbe__GATE})
  endif()

  # If it has found another copy of rocmprobe, the parent goes on with its own.
  get_directory_property(config DIRECTORY "${parent}" DEFINITION ROCmProbe_CONFIG)
  get_directory_property(modules DIRECTORY "${parent}" DEFINITION ROCmProbe__MODULES)
  if(modules AND NOT config STREQUAL "${ROCmProbe_CONFIG}")
    include("${modules}/load.cmake")
  endif()
endfunction()
