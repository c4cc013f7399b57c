#!/usr/bin/env bash
# The tests' own library must not let a broken test pass.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# inner BODY: runs a test with that body.
inner() {
  printf 'source %q\ntest_inner() {\n%s\n}\nrun_test "$@"\n' "$ROCMPROBE_SOURCE/tests/lib.sh" "$1" > inner.sh
  bash inner.sh test_inner
}

test_a_skip_is_a_failure_where_none_is_allowed() {
  ROCMPROBE_NO_SKIP="" exits 77 inner "need_program no-such-program"
  ROCMPROBE_NO_SKIP=1 exits 1 inner "need_program no-such-program"
  expect_has "$err" "no-such-program is not installed"
}

test_a_command_that_fails_is_never_an_empty_answer() {
  local body
  # shellcheck disable=SC2016
  succeeds inner 'expect_eq "" "$(true)"'
  # shellcheck disable=SC2016
  for body in 'expect_eq "" "$(false)"' 'expect_lacks "$(false | cat)" x' 'for x in $(false); do :; done' \
    'diff <(false) <(true)' 'lines_of list true'; do
    exits 1 inner "$body"
  done
}

run_test "$@"
