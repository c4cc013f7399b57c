#!/usr/bin/env bash
# The audit on a real ROCm library of 1.3 GB.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

test_every_code_object_is_found_and_no_kernel_raises_an_alarm() {
  succeeds rocmprobe audit "$ROCM_STACKS/rocsparse/files" --kernels --expect gfx90a,gfx1030 --sizes
  expect_has "$out" "777 code objects in 111 bundles" "12344 kernels checked"
  exits 1 rocmprobe audit "$ROCM_STACKS/rocsparse/files" --expect gfx942
}

test_the_package_gives_the_same_answer_as_its_files() {
  ln -s "$ROCM_STACKS/rocsparse/files" "$ROCM_STACKS/rocsparse/package.deb" .
  exits 1 rocmprobe audit files --kernels --expect gfx942 --sizes --format json
  local unpacked=${out//files\//}
  # It takes long enough to show its progress on a terminal.
  TERM=xterm exits 1 script -qec "rocmprobe audit package.deb --kernels --expect gfx942 --sizes --format json > json" typescript
  expect_has "$out" "auditing, " " MB read: package.deb"
  expect_eq "$unpacked" "$(sed 's/package.deb!//g' json)"
}

run_test "$@"
