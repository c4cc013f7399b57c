#!/usr/bin/env bash
# `check --launch` on healthy GPUs.
# shellcheck source=tests/stacks/launch.bash
source "$(dirname "$0")/launch.bash"

test_each_visible_gpu_gets_a_kernel_and_no_other() {
  gpus gfx90a gfx1030 gfx90a
  # An address whose every part is large, and with a function, as a partition has.
  sed -i "s/^location_id .*/location_id $((0xc3 << 8 | 0x1f << 3 | 5))/; s/^domain .*/domain $((0x8001))/" \
    topology/nodes/3/properties
  succeeds on_gpus rocmprobe check --launch
  expect_eq "1 2 3" "$(launched_nodes)"
  # HIP reads neither of the last two.
  succeeds on_gpus env ROCR_VISIBLE_DEVICES=GPU-a3a3a3a3a3a3a3a3,0 HIP_VISIBLE_DEVICES=0 CUDA_VISIBLE_DEVICES=1 \
    GPU_DEVICE_ORDINAL=1 rocmprobe check --launch
  expect_eq 3 "$(launched_nodes)"
}

test_a_temporary_folder_that_is_not_there_is_named() {
  gpus gfx90a
  exits 1 on_gpus env TMPDIR="$PWD/absent" rocmprobe check --launch
  expect_has "$err" "fix: set TMPDIR"
}

run_test "$@"
