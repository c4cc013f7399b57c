#!/usr/bin/env bash
# The source builds in the ways that other people's machines build it. CXX is the compiler, and UNITS the number of cores.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# A project that vendors rocmprobe compiles one unit for each core, up to four.
test_the_helper_as_a_vendored_copy_builds_it() {
  succeeds reuse_vendored_helper . "${CXX:?}" "${UNITS:?}"
  expect_eq "" "$err"
  mv CMakeFiles/rocmprobe-helper/* helper
  expect_eq "$UNITS" "$(find helper -name 'rocmprobe-cmake*.o' | wc -l)"
  fake_machine 7.0.2 7.0.51831 gfx950
  succeeds helper/rocmprobe-cmake targets protocol=2 OPTIONAL=native
  expect_has "$out" "building for gfx950"
  cp helper/rocmprobe-cmake host-only
  exits 3 helper/rocmprobe-cmake audit protocol=2 folder=. EXPECT=gfx950 file=host-only
  expect_has "$err" "linked without the audit"
  exits 1 helper/rocmprobe-audit audit protocol=2 folder=. EXPECT=gfx950 file=host-only
  expect_has "$err" "host-only holds no GPU code"
}

run_test "$@"
