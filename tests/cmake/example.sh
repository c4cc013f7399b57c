#!/usr/bin/env bash
# examples/kernels, built for real with Debian 12's own HIP.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# also with: cmake321 cmake44.ninja
test_it_holds_gfx90a_and_says_why_not_the_rest() {
  need_debian_12_hip
  succeeds configure -S "$ROCMPROBE_SOURCE/examples/kernels"
  expect_has "$err" "gfx942 is not built: it needs HIP 5.7" "gfx950 is not built: it needs HIP 6.5"
  succeeds cmake --build build
  expect_eq gfx90a "$(roc-obj-ls build/libkernels.so | grep -oE 'gfx[0-9a-f]+')"
}

run_test "$@"
