#!/usr/bin/env bash
# What holds in each Debian chroot.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/stacks/chroots.bash
source "$(dirname "$0")/chroots.bash"

test_files_and_runtime_give_the_same_hip() {
  succeeds rocmprobe get HIP_VERSION --no-runtime
  expect_eq "$(packaged_hip_version)" "$out"
  succeeds rocmprobe get HIP_RUNTIME_VERSION
  expect_eq "$(packaged_hip_version)" "$out"
}

test_hip_rocminfo_and_kfd_list_the_same_gpus() {
  "$driver/make-topology" topology gfx90a gfx942 gfx1201 gfx942
  expect_every_source_lists 'gfx90a;gfx942;gfx1201' 4
}

test_hipcc_can_be_asked_what_it_builds() {
  succeeds rocmprobe targets gfx942 --optional gfx1999 --compiler hipcc
  expect_eq gfx942 "$out"
  expect_has "$err" "gfx1999 is not built: this clang does not know it"
}

run_test "$@"
