#!/usr/bin/env bash
# The source builds in the ways that other people's machines build it. CXX is the compiler.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# A project that vendors rocmprobe compiles one unit for each core, up to four.
expect_the_helper_builds_as() {
  cat > build.cmake << END
cmake_minimum_required(VERSION 3.21)
include([[$ROCMPROBE_SOURCE/cmake/detail/helper_location.cmake]])
_rocmprobe_build_helper(error [[${CXX:?}]] [[$ROCMPROBE_SOURCE/probe]] [[$PWD/helper]] $1)
message(NOTICE "\${error}")
END
  succeeds cmake -P build.cmake
  expect_eq "" "$err"
  expect_eq "$1" "$(find helper -name 'unit*.o' | wc -l)"
  fake_machine 7.0.2 7.0.51831 gfx950
  succeeds helper/rocmprobe-cmake targets OPTIONAL=native
  expect_has "$out" "building for gfx950"
}

test_the_helper_as_one_unit() {
  expect_the_helper_builds_as 1
}

test_the_helper_as_four_units() {
  expect_the_helper_builds_as 4
}

run_test "$@"
