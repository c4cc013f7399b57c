#!/usr/bin/env bash
# Tests that share objects must never get those of another source.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# build FOLDER [OPTIONS...]: prints what the program returns, and the number of real compiles so far.
build() {
  local result=0
  ROCMPROBE_BUILD=$PWD "$ROCMPROBE_SOURCE/tests/compile-once" ./compiler "-I$PWD/$1" "${@:2}" -o "$1.o" -c "$PWD/$1/main.c" ||
    return
  cc "$1.o" -o program
  ./program || result=$?
  echo "$result $(grep -c -- ' -o ' calls)"
}

test_only_the_same_text_with_the_same_options_is_shared() {
  printf '#!/bin/sh\necho "$@" >> calls\nexec cc "$@"\n' > compiler
  chmod +x compiler
  mkdir first
  printf '#include <n.h>\nint main(void) { return N; }\n' > first/main.c
  echo '#define N 7' > first/n.h
  cp -r first second
  expect_eq "7 1" "$(build first)"
  expect_eq "7 1" "$(build second)"
  expect_eq "7 2" "$(build second -fno-inline)"
  echo '#define N 8' > second/n.h
  expect_eq "8 3" "$(build second)"
  rm second/n.h
  fails build second
  expect_has "$err" n.h
}

run_test "$@"
