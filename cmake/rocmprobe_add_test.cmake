#[=[
rocmprobe_add_test(NAME <name> COMMAND <command> [<arg>...] [DEVICE <arch>...] [FP8 ocp|fnuz|none] [GPUS <n>]
                   [WORKING_DIRECTORY <dir>])

Adds a CTest test that decides when it runs whether a visible GPU suits it, and is else skipped, with the reason in
its log. Where only some GPUs suit it, it sees only those. With GPUS, it waits until it can have <n> of them to itself,
and is skipped if there are fewer. With ROCMPROBE_REQUIRE_GPU=1, having no usable GPU at all is a failure. <command> may
be the name of an executable target.
#]=]

# Tells the helper, for this directory's tests, where CTest would take its words or its failure for the command's.
function(_rocmprobe_mark_tests)
  get_property(tests DIRECTORY PROPERTY ROCmProbe_TESTS)
  foreach(encoded IN LISTS tests)
    _rocmprobe_decode(test "${encoded}")
    get_property(is_inverted TEST "${test}" PROPERTY WILL_FAIL)
    get_property(passes_by_output TEST "${test}" PROPERTY PASS_REGULAR_EXPRESSION SET)
    get_property(fails_by_output TEST "${test}" PROPERTY FAIL_REGULAR_EXPRESSION SET)
    if(is_inverted OR passes_by_output)
      set_property(TEST "${test}" APPEND PROPERTY ENVIRONMENT ROCMPROBE__FAIL_BY_SIGNAL=1)
    endif()
    if(passes_by_output OR fails_by_output)
      set_property(TEST "${test}" APPEND PROPERTY ENVIRONMENT ROCMPROBE__SAY_NOTHING=1)
    endif()
  endforeach()
endfunction()

# Arranges for that, once the project has set the properties of the test <name>.
function(_rocmprobe_mark_test_later name)
  get_property(is_arranged DIRECTORY PROPERTY ROCmProbe_TESTS SET)
  if(NOT is_arranged)
    cmake_language(DEFER CALL cmake_language DEFER CALL _rocmprobe_mark_tests)
  endif()
  _rocmprobe_encode(encoded "${name}")
  set_property(DIRECTORY APPEND PROPERTY ROCmProbe_TESTS "${encoded}")
endfunction()

# Documented above.
function(rocmprobe_add_test)
  set(keywords NAME COMMAND DEVICE FP8 GPUS WORKING_DIRECTORY)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "NAME;FP8;GPUS;WORKING_DIRECTORY" "COMMAND;DEVICE")

  # The command's words are taken by their positions, which keeps empty ones and those with ';' as they are.
  set(words "")
  set(given "")
  set(keyword "")
  set(program "")
  foreach(position RANGE 0 ${ARGC} 1)
    if(position EQUAL ARGC)
      break()
    endif()
    set(word "${ARGV${position}}")
    if(word IN_LIST keywords OR word MATCHES "^(CONFIGURATIONS|COMMAND_EXPAND_LISTS|DEVICES)$")
      set(keyword "${word}")
      list(APPEND given "${word}")
    elseif(keyword STREQUAL "COMMAND" AND NOT words)
      set(program "${word}")
      set(words [["${program}"]])
    elseif(keyword STREQUAL "COMMAND")
      string(APPEND words " \"\${ARGV${position}}\"")
    elseif(NOT keyword MATCHES "^(NAME|WORKING_DIRECTORY)$")
      list(APPEND given "${word}")
    endif()
  endforeach()
  _rocmprobe_check_arguments(rocmprobe_add_test "${keywords}" "" "${given}")
  if(NOT DEFINED arg_NAME OR NOT DEFINED arg_COMMAND)
    _rocmprobe_refuse("rocmprobe_add_test: it needs a NAME and a COMMAND" "give both")
  endif()

  if(DEFINED arg_WORKING_DIRECTORY)
    string(APPEND words [[ WORKING_DIRECTORY "${arg_WORKING_DIRECTORY}"]])
  endif()

  _rocmprobe_keyword_arguments(arguments DEVICE FP8 GPUS)
  _rocmprobe_call(add_test)
  _rocmprobe_say_or_stop()
  if(reply_left_alone)
    cmake_language(EVAL CODE "add_test(NAME \"\${arg_NAME}\" COMMAND ${words})")
    return()
  endif()

  # As in add_test(), a target's name stands for its file, even if the target is made later.
  if(program MATCHES "^[A-Za-z0-9_.+:-]+$")
    set(file_of_target "$<1:$><TARGET_FILE:${program}$<ANGLE-R>")
    set(program "$<GENEX_EVAL:$<IF:$<TARGET_EXISTS:${program}>,${file_of_target},${program}>>")
  endif()
  # What stood in for a machine while we configured says nothing of the one that runs the test.
  list(FILTER common EXCLUDE REGEX "^env.ROCMPROBE_(SYSROOT|DEVICES_FROM|ASSUME_[A-Z]+|NO_RUNTIME)=")
  _rocmprobe_later_arguments(wrapper)
  _rocmprobe_locate_helper(helper error)
  list(PREPEND wrapper "${helper}" test)
  _rocmprobe_add_argument(wrapper default.ROCMPROBE_REQUIRE_GPU "${ROCMPROBE_REQUIRE_GPU}")
  cmake_language(EVAL CODE "add_test(NAME \"\${arg_NAME}\" COMMAND \${wrapper} \${arguments} -- ${words})")
  # Not SKIP_RETURN_CODE: a test that fails with that same code would pass for skipped.
  set_property(TEST "${arg_NAME}" PROPERTY SKIP_REGULAR_EXPRESSION "rocmprobe skips this test: ")
  _rocmprobe_mark_test_later("${arg_NAME}")
endfunction()
