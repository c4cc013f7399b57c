#!/usr/bin/env bash
# Debian unstable in a chroot: HIP 6.4, with a compiler and device libraries that can build gfx950.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# build_kernels [CMAKE ARGS...]: build the example; sets $log, and $archs to what LLVM finds in the library.
build_kernels() {
  succeeds in_unstable "cmake -G Ninja -S \"\$ROCMPROBE_SOURCE/examples/kernels\" -B build \
    -DCMAKE_PREFIX_PATH=\"\$ROCMPROBE_PREFIX\" $*"
  log=$out$err
  succeeds in_unstable 'cmake --build build'
  # shellcheck disable=SC2016 # expanded in the chroot, whose LLVM version moves
  succeeds in_unstable 'objdump=(/usr/bin/llvm-objdump-*); "${objdump[-1]}" --offloading build/libkernels.so'
  archs=$(grep -oE 'gfx[0-9a-f]+' <<< "$out" | sort -u | xargs)
}

test_files_and_runtime_give_the_same_hip() {
  succeeds in_unstable 'rocmprobe get HIP_VERSION --no-runtime'
  expect_eq 6.4.43484 "$out"
  succeeds in_unstable 'rocmprobe get HIP_RUNTIME_VERSION'
  expect_eq 6.4.43484 "$out"
}

test_hip_rocminfo_and_kfd_list_the_same_gpus() {
  local source get="\"\$ROCMPROBE_SOURCE/tests/driver/with-fake-gpus\" topology rocmprobe get"
  "$ROCMPROBE_SOURCE/tests/driver/make-topology" topology gfx90a gfx942 gfx1201 gfx942
  for source in kfd hip rocminfo; do
    succeeds in_unstable "$get DEVICE_ARCHS --devices-from $source"
    expect_eq 'gfx90a;gfx942;gfx1201' "$out"
    succeeds in_unstable "$get DEVICE_COUNT --devices-from $source"
    expect_eq 4 "$out"
  done
}

test_a_real_compile_confirms_gfx950() {
  succeeds in_unstable 'rocmprobe targets gfx90a,gfx942,gfx950 --compile --assume-hip 7.0'
  expect_eq 'gfx90a;gfx942;gfx950' "$out"
}

test_the_example_holds_gfx950_when_gated_as_hip_7() {
  build_kernels -DROCMPROBE_ASSUME_HIP=7.0
  expect_eq 'gfx90a gfx942 gfx950' "$archs"
}

test_the_example_says_why_hip_6_4_leaves_gfx950_out() {
  build_kernels
  expect_eq 'gfx90a gfx942' "$archs"
  expect_has "$log" 'gfx950 is not built' 6.4.43484
}

run_test "$@"
