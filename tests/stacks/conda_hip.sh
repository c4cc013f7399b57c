#!/usr/bin/env bash
# One of conda-forge's HIP runtimes, named by STACK: a library with no headers and no hipcc.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

stack=$ROCM_STACKS/${STACK:?}
driver=$ROCMPROBE_SOURCE/tests/driver

test_hip_comes_from_the_name_of_the_library() {
  export CONDA_PREFIX=$stack
  succeeds rocmprobe get HIP_VERSION --no-runtime
  expect_eq "${WANT_HIP:?}" "$out"
  succeeds rocmprobe get HIP_VERSION_SOURCE
  expect_has "$out" "/$STACK/lib/libamdhip64.so."
}

test_the_runtime_of_this_install_is_the_one_loaded() {
  succeeds rocmprobe get HIP_RUNTIME_VERSION --root "$stack"
  expect_eq "${WANT_HIP:?}" "$out"
}

test_hip_rocminfo_and_kfd_list_the_same_gpus() {
  local source
  "$driver/make-topology" topology gfx90a gfx942 gfx1030 gfx1100 gfx942
  # The stack has no rocminfo, so this machine's runs on the stack's ROCr.
  succeeds "$driver/with-fake-gpus" topology env LD_LIBRARY_PATH="$stack/lib" rocminfo
  echo "$out" > rocminfo.txt
  for source in kfd hip ./rocminfo.txt; do
    succeeds "$driver/with-fake-gpus" topology rocmprobe get DEVICE_ARCHS --root "$stack" --devices-from "$source"
    expect_eq 'gfx90a;gfx942;gfx1030;gfx1100' "$out"
    succeeds "$driver/with-fake-gpus" topology rocmprobe get DEVICE_COUNT --root "$stack" --devices-from "$source"
    expect_eq 5 "$out"
  done
}

run_test "$@"
