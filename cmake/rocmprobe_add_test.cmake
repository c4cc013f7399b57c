#[=[
rocmprobe_add_test(NAME <name> COMMAND <command> [<arg>...] [DEVICE <arch>...] [FP8 ocp|fnuz|none] [GPUS <n>]
                   [WORKING_DIRECTORY <dir>])

Adds a CTest test that decides when it runs whether a visible GPU suits it, and is else skipped, with the reason in
its log. Where only some GPUs suit it, it sees only those. With GPUS, it waits until it can have <n> of them to itself,
and is skipped if there are fewer. With ROCMPROBE_REQUIRE_GPU=1, having no usable GPU at all is a failure. <command> is
treated as in add_test(): an executable target's name stands for its file, after its launcher and its emulator.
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

# Where the caller's `program` is an executable target, makes it the target's file, and sets `launcher` and `emulator`
# to that target's. All three become generator expressions, since the target may be made or changed later.
function(_rocmprobe_resolve_program)
  set(launcher "" PARENT_SCOPE)
  set(emulator "" PARENT_SCOPE)
  set(letters "[A-Za-z0-9_.+:-]")
  string(GENEX_STRIP "${program}" plain)
  if(NOT plain MATCHES "^${letters}*$")
    return()
  endif()
  string(CONCAT name "${program}")
  if(NOT program MATCHES "^${letters}+$")
    # TARGET_EXISTS refuses what cannot be a target's name.
    set(name "$<FILTER:$<JOIN:$<1:${program}>,/>,INCLUDE,^${letters}+$>")
  endif()
  # $<0:...> leaves its text unevaluated, which $<IF> and $<AND> do only from CMake 3.28.
  set(is_executable "$<STREQUAL:$<TARGET_PROPERTY:${name},TYPE>,EXECUTABLE>")
  set(is_executable "$<BOOL:$<$<NOT:$<STREQUAL:${name},>>:$<$<TARGET_EXISTS:${name}>:${is_executable}>>>")
  set(program "$<${is_executable}:$<TARGET_FILE:${name}>>$<$<NOT:${is_executable}>:${program}>" PARENT_SCOPE)

  set(emulator "$<TARGET_PROPERTY:${name},CROSSCOMPILING_EMULATOR>")
  if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.29)
    set(emulator "$<GENEX_EVAL:${emulator}>")
    set(launcher "$<${is_executable}:$<GENEX_EVAL:$<TARGET_PROPERTY:${name},TEST_LAUNCHER>>>" PARENT_SCOPE)
  endif()
  if(CMAKE_CROSSCOMPILING OR NOT policy_CMP0158 STREQUAL "NEW")
    set(emulator "$<${is_executable}:${emulator}>" PARENT_SCOPE)
  endif()
endfunction()

# Sets <out> to the helper's arguments for the test, from the caller's `common` and `arguments`.
function(_rocmprobe_test_arguments out)
  if(policy_CMP0178 STREQUAL "NEW")
    list(APPEND arguments keeps_empty=)
  endif()
  # What stood in for a machine while we configured says nothing of the one that runs the test.
  list(FILTER common EXCLUDE REGEX "^env.ROCMPROBE_(SYSROOT|DEVICES_FROM|ASSUME_[A-Z]+|NO_RUNTIME)=")
  _rocmprobe_later_arguments(wrapper)
  _rocmprobe_add_argument(wrapper default.ROCMPROBE_REQUIRE_GPU "${ROCMPROBE_REQUIRE_GPU}")
  set(${out} ${wrapper} ${arguments} PARENT_SCOPE)
endfunction()

# Runs `code`, a call of add_test(), under the project's policies for launchers and not under ours.
macro(_rocmprobe_add_plain_test)
  cmake_policy(PUSH)
  cmake_policy(VERSION 3.21)
  foreach(policy IN ITEMS CMP0158 CMP0178)
    if(policy_${policy})
      cmake_policy(SET ${policy} ${policy_${policy}})
    endif()
  endforeach()
  cmake_language(EVAL CODE "${code}")
  cmake_policy(POP)
endmacro()

# Documented above.
function(rocmprobe_add_test)
  set(keywords NAME COMMAND DEVICE FP8 GPUS WORKING_DIRECTORY)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "NAME;FP8;GPUS;WORKING_DIRECTORY" "COMMAND;DEVICE")
  foreach(policy IN ITEMS CMP0158 CMP0178)
    set(policy_${policy} "")
    if(POLICY ${policy})
      # As in CMake's own GoogleTest module, this gives the caller's setting.
      cmake_policy(GET ${policy} policy_${policy} PARENT_SCOPE)
    endif()
  endforeach()

  # The command's words are taken by their positions, which keeps empty ones and those with ';' as they are.
  set(words "")
  set(given "")
  set(keyword "")
  foreach(position RANGE 0 ${ARGC} 1)
    if(position EQUAL ARGC)
      break()
    endif()
    string(CONCAT word "${ARGV${position}}") # set() would obey a word such as PARENT_SCOPE
    if(word IN_LIST keywords OR word MATCHES "^(CONFIGURATIONS|COMMAND_EXPAND_LISTS|DEVICES)$")
      set(keyword "${word}")
      list(APPEND given "${word}")
    elseif(keyword STREQUAL "COMMAND" AND NOT words)
      string(CONCAT program "${word}")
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
    set(code "add_test(NAME \"\${arg_NAME}\" COMMAND ${words})")
    _rocmprobe_add_plain_test()
    return()
  endif()

  _rocmprobe_resolve_program()
  _rocmprobe_test_arguments(wrapper)
  _rocmprobe_locate_helper(helper error)
  set(code [[add_test(NAME "${arg_NAME}" COMMAND "${helper}" test ${wrapper} "raw.launcher=${launcher}"
                      "raw.emulator=${emulator}" --]])
  cmake_language(EVAL CODE "${code} ${words})")
  # Not SKIP_RETURN_CODE: a test that fails with that same code would pass for skipped.
  set_property(TEST "${arg_NAME}" PROPERTY SKIP_REGULAR_EXPRESSION "rocmprobe skips this test: ")
  _rocmprobe_mark_test_later("${arg_NAME}")
endfunction()
