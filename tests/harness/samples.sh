#!/usr/bin/env bash
# The audit's samples are compiled once, but a test must never get another sample than it asks for.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/audit/samples.bash
source "$(dirname "$0")/../audit/samples.bash"

# The stand-in for clang writes the number of its calls so far.
number_of() {
  CLANG=0 hip "$@"
  cat "$1"
}

test_only_the_same_command_with_no_other_input_is_shared() {
  # shellcheck disable=SC2016
  printf '#!/bin/bash\necho >> calls\nwc -l < calls > "${*: -1}"\n' > clang++-0
  chmod +x clang++-0
  export PATH=$PWD:$PATH ROCMPROBE_SAMPLES=$PWD/kept
  expect_eq "1 1" "$(number_of k.o gfx942 -DA) $(number_of k.o gfx942 -DA)"
  expect_eq "2 3 4" "$(number_of k.o gfx942) $(number_of k.o gfx950) $(number_of k.so gfx942)"
  expect_eq "5 2" "$(COMPRESSED_BUNDLE_FORMAT_VERSION=2 number_of k.o gfx942) $(number_of k.o gfx942)"
  expect_eq "6 7" "$(number_of k.so gfx942 -Wl,other.o) $(number_of k.so gfx942 -Wl,other.o)"
  expect_eq "8 9" "$(number_of k.so gfx942 other) $(number_of k.so gfx942 other)"
}

run_test "$@"
