#!/usr/bin/env bash
# The simulated driver's queues, under a real HIP runtime: that of the conda stack STACK, or else the one at hand.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

programs=$(dirname "$FAKEKFD_LIBRARY")

test_fills_and_copies_give_the_right_bytes_in_the_right_order() {
  local gpu
  [[ -n ${STACK-} ]] || need_hip
  [[ -z ${STACK-} ]] || export ROCM_PATH=$ROCM_STACKS/$STACK
  # ROCr pads a gfx900's copy commands.
  for gpu in gfx90a gfx900; do
    make_gpus $gpu
    succeeds on_gpus "$programs/traffic" "$(hip_runtime_library)" "$programs/libearly_user.so"
    expect_eq "1:$gpu" "$(dispatched __amd_rocclr_fillBufferAligned)"
    grep -qx 'sdma node=1 copy' launches || fail "the copy engine was not used"
    expect_eq "" "$(sed -n '/^unknown/p' launches)"
  done
}

run_test "$@"
