#!/usr/bin/env bash
# This machine's real HIP runtime and rocminfo, and the KFD reader, under the simulated driver.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

driver=$ROCMPROBE_SOURCE/tests/driver

# every_source_gives KEY VALUE
every_source_gives() {
  local source
  for source in kfd hip rocminfo; do
    succeeds "$driver/with-fake-gpus" topology rocmprobe get "$1" --devices-from "$source"
    expect_eq "$2" "$out"
  done
}

test_hip_rocminfo_and_kfd_list_the_same_gpus() {
  need_hip
  "$driver/make-topology" topology gfx90a gfx1030 gfx90a
  every_source_gives DEVICE_ARCHS 'gfx90a;gfx1030'
  every_source_gives DEVICE_COUNT 3
}

test_every_source_applies_the_rocr_mask_once() {
  need_hip
  "$driver/make-topology" topology gfx90a gfx906 gfx1030
  ROCR_VISIBLE_DEVICES=2,0 every_source_gives DEVICE_ARCHS 'gfx1030;gfx90a'
}

test_every_source_applies_the_hip_mask_once() {
  need_hip
  "$driver/make-topology" topology gfx90a gfx1030
  HIP_VISIBLE_DEVICES=1 every_source_gives DEVICE_ARCHS gfx1030
}

test_xnack_is_not_called_refused_where_the_runtime_has_it() {
  need_hip
  "$driver/make-topology" topology gfx90a gfx1030
  echo 1 > topology/xnack_allowed
  for source in auto hip rocminfo; do
    HSA_XNACK=1 succeeds "$driver/with-fake-gpus" topology rocmprobe check --device gfx90a:xnack+ --devices-from $source
    expect_lacks "$err" refuses
  done
}

run_test "$@"
