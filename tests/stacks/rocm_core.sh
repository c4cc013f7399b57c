#!/usr/bin/env bash
# conda-forge's rocm-core: ROCm 7's version files, with no HIP.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

test_rocm_comes_from_the_version_header() {
  succeeds rocmprobe get ROCM_VERSION --root "$ROCM_STACKS/core70"
  expect_eq 7.0.2 "$out"
  succeeds rocmprobe get ROCM_VERSION --root "$ROCM_STACKS/core72"
  expect_eq 7.2.4 "$out"
  succeeds rocmprobe get ROCM_VERSION_SOURCE --root "$ROCM_STACKS/core72"
  expect_has "$out" /core72/include/ rocm_version.h
}

test_hip_is_not_borrowed_from_another_install() {
  exits 3 rocmprobe get HIP_VERSION --root "$ROCM_STACKS/core70"
  expect_eq '' "$out"
}

run_test "$@"
