# The body of ROCmProbeWatch.cmake.

# Shows the helper the user's settings, under a history of the watch's own.
macro(_rocmprobe_read_watched_settings purpose)
  _rocmprobe_setting_names()
  set(other_names ${option_names} ${gate_option_names} ROCMPROBE_EXPECT ROCMPROBE_EXEMPT)
  set(history ROCmProbe_WATCH_)
  set(remembered ROCmProbe_ENV_WATCH_)
  set(arguments "")
  _rocmprobe_take_snapshot(${purpose} arch_names other_names)
endmacro()

# Takes note of what the user expects, before the project can change any of it.
function(_rocmprobe_begin_watch)
  _rocmprobe_read_watched_settings(watch)
  foreach(name IN LISTS other_names)
    set(value "${${name}}")
    if(value STREQUAL "")
      set(value "${reply_value_${name}}")
    endif()
    _rocmprobe_add_argument(reply_arguments env.${name} "${value}")
  endforeach()
  set_property(GLOBAL PROPERTY ROCmProbe_WATCH "${reply_arguments}")
  _rocmprobe_follow_directories()

  # It follows the comparison with a project's own gate, which may be that of another copy of rocmprobe.
  set_property(GLOBAL PROPERTY ROCmProbe_WATCH_MODULES "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL cmake_language DEFER CALL cmake_language DEFER CALL
                 _rocmprobe_finish_watch)
endfunction()

# At the end of the top directory.
function(_rocmprobe_finish_watch)
  get_property(modules GLOBAL PROPERTY ROCmProbe_WATCH_MODULES)
  include("${modules}/load_details.cmake")
  _rocmprobe_read_watched_settings(close_watch)
  get_property(given GLOBAL PROPERTY ROCmProbe_WATCH)
  if(NOT given MATCHES "(^|;)(used|settings_failure)=|env\\.ROCMPROBE_EXPECT=[^;]")
    if(DEFINED CACHE{ROCMPROBE_EXPECT})
      _rocmprobe_refuse("ROCMPROBE_EXPECT is given, but empty, so the watch would check nothing"
                        "check the variable that should have filled it, or remove it with -UROCMPROBE_EXPECT")
    endif()
    return()
  endif()
  _rocmprobe_describe_imports()
  _rocmprobe_describe_project(request ${given})
  _rocmprobe_send(reply watch "${request}")
  _rocmprobe_read_reply()
  _rocmprobe_say_or_stop()
  if(NOT reply_summary STREQUAL "")
    message(STATUS "rocmprobe: ${reply_summary}")
  endif()
endfunction()
