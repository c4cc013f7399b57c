# Turns bash scripts written with lib.sh into CTest tests. They test the installed product, as a user has it.
include_guard(GLOBAL)

# The stage is emptied first, so that a file from an earlier run cannot hide a missing install rule.
add_test(NAME stage.clear COMMAND "${CMAKE_COMMAND}" -E rm -rf "${PROJECT_BINARY_DIR}/stage")
add_test(NAME stage.install COMMAND "${CMAKE_COMMAND}" --install "${PROJECT_BINARY_DIR}" --config "$<CONFIG>" --prefix
                                    "${PROJECT_BINARY_DIR}/stage")
# What tests build for each other is named for its sources, so each edit leaves some behind.
add_test(NAME stage.prune
         COMMAND bash -ec [[mkdir -p "$0"; find "$0" -mindepth 2 -maxdepth 2 -mtime +0 -exec rm -r {} +]]
                 "${PROJECT_BINARY_DIR}/shared")
set_tests_properties(stage.clear stage.install stage.prune PROPERTIES FIXTURES_SETUP installed)
set_tests_properties(stage.install PROPERTIES DEPENDS stage.clear)

# Sets <out> to the environment that makes lib.sh run a test as <variant>.
function(_rocmprobe_variant_environment out script variant)
  set(settings "")
  if(variant MATCHES "^(unstable|rocm7)$")
    set(settings RUN_IN_CHROOT=${variant})
  elseif(variant MATCHES "^(cmake321|cmake44)(\\.ninja)?$")
    set(settings CMAKE_STACK=${CMAKE_MATCH_1})
  elseif(NOT variant STREQUAL "ninja")
    message(FATAL_ERROR "${script}: '${variant}' is no variant. These are: ninja cmake321 cmake321.ninja cmake44 "
                        "cmake44.ninja unstable rocm7")
  endif()
  if(variant MATCHES "ninja$")
    list(APPEND settings CMAKE_GENERATOR=Ninja)
  endif()
  set(${out} "${settings}" PARENT_SCOPE)
endfunction()

# Adds the test <name>, which runs the function test_<rule>. The further arguments are added to its environment.
function(_rocmprobe_add_script_test name script rule labels fixture)
  set(variables
      "ROCMPROBE_SOURCE=${PROJECT_SOURCE_DIR}"
      "ROCMPROBE_BUILD=${PROJECT_BINARY_DIR}"
      "ROCMPROBE_PREFIX=${PROJECT_BINARY_DIR}/stage"
      "FAKEKFD_LIBRARY=$<TARGET_FILE:fakekfd>"
      "ROCM_STACKS=${ROCMPROBE_STACKS_DIR}"
      ${ARGN})
  add_test(NAME "${name}" COMMAND bash "${script}" "test_${rule}")
  set_tests_properties(
    "${name}"
    PROPERTIES ENVIRONMENT "${variables}"
               FIXTURES_REQUIRED "installed;${fixture}"
               LABELS "${labels}"
               SKIP_RETURN_CODE 77
               TIMEOUT 300)
endfunction()

# rocmprobe_script_tests(<script> [LABELS <label>...] [ENV <name>=<value>...] [SUFFIX <text>] [FIXTURE <name>])
#
# Adds the test <folder>.<script>.<rule>[.<text>] for each function test_<rule> in <script>. SUFFIX tells apart the
# tests of a script that is added more than once, with different ENV. FIXTURE is needed besides the install.
#
# The comment `# also with: <variant>...` on the line directly above a function adds <name>.<variant> to the tests on
# the stacks. A call with SUFFIX is a repeat already, and adds no variants.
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
  set(definition_pattern "(\n# also with: ([a-z0-9. ]+))?\ntest_([A-Za-z0-9_]+) *\\(\\)")
  string(REGEX MATCHALL "${definition_pattern}" definitions "${text}")
  if(NOT definitions)
    message(FATAL_ERROR "rocmprobe_script_tests: ${script} defines no test_<rule>() function")
  endif()
  string(REGEX REPLACE "${definition_pattern}" "" rest "${text}")
  if(rest MATCHES "\n *(# *[Aa]lso with:[^\n]*)")
    message(FATAL_ERROR "${script}: '${CMAKE_MATCH_1}' must be directly above a test, and list variants with spaces")
  endif()

  foreach(definition IN LISTS definitions)
    string(REGEX MATCH "${definition_pattern}" ignored "${definition}")
    set(rule "${CMAKE_MATCH_3}")
    string(REGEX MATCHALL "[^ ]+" variants "${CMAKE_MATCH_2}")
    string(JOIN "." name "${folder}" "${stem}" "${rule}" ${arg_SUFFIX})
    _rocmprobe_add_script_test("${name}" "${script}" "${rule}" "${arg_LABELS}" "${arg_FIXTURE}" ${arg_ENV})
    foreach(variant IN LISTS variants)
      _rocmprobe_variant_environment(settings "${script}" "${variant}")
      # CTest sets the variables in order, so the variant's replace the script's.
      if(ROCMPROBE_STACKS_DIR AND NOT DEFINED arg_SUFFIX)
        _rocmprobe_add_script_test("${name}.${variant}" "${script}" "${rule}" stacks "${arg_FIXTURE}" ${arg_ENV}
                                   ${settings})
      endif()
    endforeach()
  endforeach()
endfunction()
