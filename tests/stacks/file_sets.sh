#!/usr/bin/env bash
# Sources in file sets, which CMake has from 4.4.
# shellcheck source=tests/cmake/cases.bash
source "$(dirname "$0")/../cmake/cases.bash"

test_the_sources_and_options_of_a_file_set_count() {
  on_real_hip file_sets
  succeeds cmake -B build
  expect_has "$err" "of own and passed_on lacks gfx1030" "of by_option has gfx908"
}

run_test "$@"
