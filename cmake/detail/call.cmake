# Running the helper, which makes every decision, and passing on what it says.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/helper_location.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/settings.cmake")

# Appends <name>=<value> to the list <list_name>, encoded so that no character of it means anything to CMake.
function(_rocmprobe_add_argument list_name name value)
  string(REPLACE "%" "%25" value "${value}")
  string(REPLACE ";" "%3B" value "${value}")
  string(REPLACE "[" "%5B" value "${value}")
  string(REPLACE "]" "%5D" value "${value}")
  string(REPLACE "\\" "%5C" value "${value}")
  string(REPLACE "$" "%24" value "${value}")
  string(REPLACE "\n" "%0A" value "${value}")
  list(APPEND ${list_name} "${name}=${value}")
  set(${list_name} "${${list_name}}" PARENT_SCOPE)
endfunction()

# Sets <out> to the helper's reply to <command>: CMake code that sets reply_status, reply_errors and the rest.
function(_rocmprobe_ask out command)
  _rocmprobe_locate_helper(helper error)
  if(error STREQUAL "")
    _rocmprobe_common_arguments(common)
    execute_process(COMMAND "${helper}" ${command} ${common} ${ARGN} WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}"
                    RESULT_VARIABLE result OUTPUT_VARIABLE code ERROR_VARIABLE output)
    if(NOT result EQUAL 0)
      set(error "${helper} failed (${result}): ${output}\n   fix: install a rocmprobe that was built for this machine")
    endif()
  endif()
  if(NOT error STREQUAL "")
    set(code "set(reply_status 3)\nset(reply_errors [=======[${error}]=======])")
  endif()
  set(blank "set(reply_keys)\nset(reply_messages)\nset(reply_annotations)\nset(reply_components)\n")
  set(${out} "${blank}${code}" PARENT_SCOPE)
endfunction()

# Calls the helper with the arguments in the list `arguments`, and leaves its reply in the caller's reply_* variables.
macro(_rocmprobe_call command)
  _rocmprobe_ask(reply ${command} ${arguments})
  cmake_language(EVAL CODE "${reply}")
endmacro()

# Says <text> unless this run of CMake has said it already, as when several subprojects find the package.
function(_rocmprobe_say_once mode text)
  string(SHA1 digest "${mode} ${text}")
  get_property(said GLOBAL PROPERTY ROCmProbe_SAID_${digest})
  if(NOT said)
    set_property(GLOBAL PROPERTY ROCmProbe_SAID_${digest} TRUE)
    message(${mode} "rocmprobe: ${text}")
  endif()
endfunction()

# Says the reply's findings, and stops if there is an error among them.
macro(_rocmprobe_say_or_stop)
  foreach(number IN LISTS reply_messages)
    message(${reply_mode_${number}} "rocmprobe: ${reply_message_${number}}")
  endforeach()
  if(reply_annotations)
    message(NOTICE "${reply_annotations}")
  endif()
  if(NOT reply_status EQUAL 0)
    message(FATAL_ERROR "rocmprobe: ${reply_errors}")
  endif()
endmacro()

# Sets ROCmProbe_<KEY> in the caller's caller for each key of the reply, and unsets those that are unknown.
macro(_rocmprobe_publish_keys)
  foreach(key IN LISTS reply_keys)
    if(DEFINED reply_${key})
      set(ROCmProbe_${key} "${reply_${key}}" PARENT_SCOPE)
    else()
      unset(ROCmProbe_${key} PARENT_SCOPE)
    endif()
  endforeach()
endmacro()

# Sets <out> to the command line that runs the helper's <command> while building or testing, with today's settings.
function(_rocmprobe_later_command out command)
  _rocmprobe_locate_helper(helper error)
  _rocmprobe_common_arguments(common)
  list(FILTER common EXCLUDE REGEX "=$|^env.HIPFLAGS=|^compiler=")
  if(command STREQUAL "test")
    # What stood in for a machine while we configured says nothing of the one that runs the test.
    list(FILTER common EXCLUDE REGEX "^env.ROCMPROBE_(SYSROOT|DEVICES_FROM|ASSUME_[A-Z]+|NO_RUNTIME)=")
  endif()
  # Settings that are given then come first.
  list(TRANSFORM common REPLACE "^env\\.(.*)$" "default.\\1")
  set(${out} "${helper}" ${command} ${common} PARENT_SCOPE)
endfunction()
