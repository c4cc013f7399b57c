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

run_test "$@"
