#!/usr/bin/env bash
# Debian 12's own HIP 5.2, installed on this machine. tests/driver compares its device sources.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

test_files_and_runtime_give_the_same_hip() {
  need_debian_12_hip
  succeeds rocmprobe get HIP_VERSION --root /usr --no-runtime
  expect_eq 5.2.21153 "$out"
  succeeds rocmprobe get HIP_VERSION_SOURCE --root /usr
  expect_eq /usr/include/hip/hip_version.h "$out"
  succeeds rocmprobe get HIP_RUNTIME_VERSION --root /usr
  expect_eq 5.2.21153 "$out"
}

test_rocm_is_inferred_from_the_hip_build() {
  need_debian_12_hip
  succeeds rocmprobe get ROCM_VERSION --root /usr
  expect_eq 5.2.3 "$out"
  succeeds rocmprobe get ROCM_VERSION_SOURCE --root /usr
  expect_eq inferred "$out"
}

run_test "$@"
