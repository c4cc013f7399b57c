# Turns bash scripts written with lib.sh into CTest tests. They test the installed product, as a user has it.
include_guard(GLOBAL)

# The stage is emptied first, so that a file from an earlier run cannot hide a missing install rule.
add_test(NAME stage.clear COMMAND "${CMAKE_COMMAND}" -E rm -rf "${PROJECT_BINARY_DIR}/stage")
add_test(NAME stage.install COMMAND "${CMAKE_COMMAND}" --install "${PROJECT_BINARY_DIR}" --config "$<CONFIG>" --prefix
                                    "${PROJECT_BINARY_DIR}/stage")
set_tests_properties(stage.clear stage.install PROPERTIES FIXTURES_SETUP installed)
set_tests_properties(stage.install PROPERTIES DEPENDS stage.clear)

# rocmprobe_script_tests(<script> [LABELS <label>...] [ENV <name>=<value>...] [SUFFIX <text>] [FIXTURE <name>])
#
# Adds the test <folder>.<script>.<rule>[.<text>] for each function test_<rule> in <script>. SUFFIX tells apart the
# tests of a script that is added more than once, with different ENV. FIXTURE is needed besides the install.
function(rocmprobe_script_tests script)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "SUFFIX;FIXTURE" "LABELS;ENV")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "rocmprobe_script_tests: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()

  cmake_path(ABSOLUTE_PATH script NORMALIZE)
  cmake_path(GET script STEM stem)
  cmake_path(GET script PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${script}")

  file(READ "${script}" text)
  string(REGEX MATCHALL "\ntest_[A-Za-z0-9_]+ *\\(\\)" definitions "${text}")
  if(NOT definitions)
    message(FATAL_ERROR "rocmprobe_script_tests: ${script} defines no test_<rule>() function")
  endif()

  set(variables
      "ROCMPROBE_SOURCE=${PROJECT_SOURCE_DIR}"
      "ROCMPROBE_BUILD=${PROJECT_BINARY_DIR}"
      "ROCMPROBE_PREFIX=${PROJECT_BINARY_DIR}/stage"
      "FAKEKFD_LIBRARY=$<TARGET_FILE:fakekfd>"
      "ROCM_STACKS=${ROCMPROBE_STACKS_DIR}"
      ${arg_ENV})
  foreach(definition IN LISTS definitions)
    string(REGEX REPLACE "^\ntest_([A-Za-z0-9_]+).*" "\\1" rule "${definition}")
    string(JOIN "." name "${folder}" "${stem}" "${rule}" ${arg_SUFFIX})
    add_test(NAME "${name}" COMMAND bash "${script}" "test_${rule}")
    set_tests_properties(
      "${name}"
      PROPERTIES ENVIRONMENT "${variables}"
                 FIXTURES_REQUIRED "installed;${arg_FIXTURE}"
                 LABELS "${arg_LABELS}"
                 SKIP_RETURN_CODE 77
                 TIMEOUT 300)
  endforeach()
endfunction()
