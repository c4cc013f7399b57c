#!/usr/bin/env bash
# The audit on a real ROCm library of 1.3 GB.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

test_every_code_object_is_found_and_no_kernel_raises_an_alarm() {
  succeeds rocmprobe audit "$ROCM_STACKS/rocsparse" --kernels --expect gfx90a,gfx1030
  expect_has "$out" "777 code objects in 111 bundles" "12344 kernels checked"
  exits 1 rocmprobe audit "$ROCM_STACKS/rocsparse" --expect gfx942
}

run_test "$@"
