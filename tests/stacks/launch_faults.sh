#!/usr/bin/env bash
# `check --launch` on GPUs that fail.
# shellcheck source=tests/stacks/launch.bash
source "$(dirname "$0")/launch.bash"

test_each_fault_is_named_by_its_gpu_and_step_and_leaves_nothing() {
  local fault step node=1
  ulimit -c unlimited
  mkdir tmp
  while read -r fault step; do
    gpus gfx90a gfx90a
    echo 1 > "topology/nodes/$node/$fault"
    exits 1 on_gpus env MARK="$PWD" TMPDIR="$PWD/tmp" rocmprobe check --launch --timeout 3
    expect_has "$err" "error: the launch on GPU $((node - 1)) (gfx90a at 0000:0$node:00.0) failed in $step" "fix: "
    [[ $fault != kernels_fault ]] || grep -qE 'hipErrorIllegalAddress|Memory access fault' <<< "$err"
    node=$((3 - node))
    expect_lacks "$out$err" "GPU $((node - 1))" "0000:0$node:00.0"
    expect_has "$(launched_nodes)" $node
    expect_no_process_with "MARK=$PWD"
    expect_eq "./log ./tmp" "$(find . -mindepth 1 -path ./topology -prune -o -print | sort | xargs)"
  done << 'END'
queue.errno hipMemsetAsync
kernels_hang hipDeviceSynchronize
kernels_fault hipDeviceSynchronize
copies_hang hipMemcpy
kernels_write_nothing the comparison
END
}

test_the_faulty_gpu_is_found_under_masks_overrides_and_a_lease() {
  # Neither runtime drives the gfx1250, so it takes no index of HIP's.
  gpus gfx1250 gfx1030 gfx1032
  echo 1 > topology/nodes/3/kernels_write_nothing
  exits 1 on_gpus rocmprobe check --launch
  expect_has "$err" "GPU 0 (gfx1250 at 0000:01:00.0) runs no kernel" "GPU 2 (gfx1032 at 0000:03:00.0) failed"
  expect_lacks "$out$err" "GPU 1"
  exits 1 on_gpus env CUDA_VISIBLE_DEVICES=1,0 rocmprobe check --launch
  expect_eq "FAILED a launch on GPU 0 (gfx1032 at 0000:03:00.0) found a failure in the comparison" "$(xargs <<< "$out")"
  exits 1 on_gpus env ROCR_VISIBLE_DEVICES=2 HSA_OVERRIDE_GFX_VERSION=10.3.0 rocmprobe check --launch
  expect_has "$err" "GPU 0 (gfx1032 as gfx1030 at 0000:03:00.0)" "without HSA_OVERRIDE_GFX_VERSION"
  succeeds on_gpus env ROCMPROBE_LEASE_DIR="$PWD" rocmprobe lease --device gfx1030 -- rocmprobe check --launch
  expect_eq 2 "$(launched_nodes)"
}

run_test "$@"
