#!/usr/bin/env bash
# A script test runs once, unless the comment above it asks for variants.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# register TEXT [CMAKE ARGS...]: configures a project whose one script, suite/s.sh, is TEXT.
register() {
  mkdir -p suite
  printf '#!/bin/bash\n%b\n' "$1" > suite/s.sh
  cmake_project NONE << END
enable_testing()
add_executable(fakekfd IMPORTED)
set_target_properties(fakekfd PROPERTIES IMPORTED_LOCATION /unused)
include([[$ROCMPROBE_SOURCE/tests/script_tests.cmake]])
rocmprobe_script_tests(suite/s.sh)
END
  configure "${@:2}"
}

# A line for each test: its name, its labels, and the variables that choose a variant.
registered() {
  ctest --test-dir build -R '^suite' -FA installed --show-only=json-v1 | jq -r '.tests[] | [.name,
    (.properties | from_entries | .LABELS[]?, (.ENVIRONMENT[] | select(test("^(CMAKE|RUN)_"))))] | join(" ")'
}

test_only_the_test_below_the_comment_is_repeated() {
  local script='# also with: ninja cmake321 cmake44.ninja rocm7\ntest_a() { :; }\ntest_b() { :; }'
  succeeds register "$script"
  expect_eq $'suite.s.a\nsuite.s.b' "$(registered)"
  succeeds register "$script" -DROCMPROBE_STACKS_DIR=/stacks
  expect_eq "suite.s.a
suite.s.a.ninja stacks CMAKE_GENERATOR=Ninja
suite.s.a.cmake321 stacks CMAKE_STACK=cmake321
suite.s.a.cmake44.ninja stacks CMAKE_STACK=cmake44 CMAKE_GENERATOR=Ninja
suite.s.a.rocm7 stacks RUN_IN_CHROOT=rocm7
suite.s.b" "$(registered)"
}

test_a_comment_that_would_add_nothing_is_refused() {
  local script
  fails register '# also with: ninja cmake99\ntest_a() { :; }'
  expect_has "$err" "'cmake99' is no variant"
  for script in '# also with: ninja\n\ntest_a() { :; }' '# also with: ninja\n# Why.\ntest_a() { :; }' \
    '# also with: ninja, rocm7\ntest_a() { :; }' 'test_a() { :; }\n# also with: ninja\nhelper() { :; }'; do
    fails register "$script"
    expect_has "$err" "must be directly above a test"
  done
}

run_test "$@"
