# shellcheck shell=bash
# For the tests that run inside a Debian chroot. Debian moves, so they take its versions from dpkg.

driver=$ROCMPROBE_SOURCE/tests/driver

# build_kernels [CMAKE ARGS...]: build the example; sets $log, and $archs to what LLVM finds in the library.
# shellcheck disable=SC2034,SC2154
build_kernels() {
  local objdump=(/usr/bin/llvm-objdump-*)
  succeeds cmake -G Ninja -S "$ROCMPROBE_SOURCE/examples/kernels" -B build "$@"
  log=$out$err
  succeeds cmake --build build
  succeeds "${objdump[-1]}" --offloading build/libkernels.so
  archs=$(grep -oE 'gfx[0-9a-f]+' <<< "$out" | sort -u | xargs)
}

# expect_every_source_lists ARCHS COUNT: for the GPUs in ./topology.
# shellcheck disable=SC2154
expect_every_source_lists() {
  local source
  for source in kfd hip rocminfo; do
    succeeds "$driver/with-fake-gpus" topology rocmprobe get DEVICE_ARCHS --devices-from $source
    expect_eq "$1" "$out"
    succeeds "$driver/with-fake-gpus" topology rocmprobe get DEVICE_COUNT --devices-from $source
    expect_eq "$2" "$out"
  done
}
