#!/usr/bin/env bash
# The recipes for Make, Meson, kernels by architecture and shared GPUs, on a real HIP: Debian 12's, and that of ROCm 7.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# Sets $optional to those of gfx942 and gfx950 that this HIP has, and exports a lease folder of this test's own.
start() {
  cp -r "$ROCMPROBE_SOURCE/examples/recipes/$1/." .
  export ROCMPROBE_LEASE_DIR=$PWD
  optional=" gfx942 gfx950"
  [[ $(packaged_hip_version) != 5.* ]] || optional=""
}

# The last command's console names the optional targets if, and only if, they were dropped.
expect_drops_shown() {
  if [[ -z $optional ]]; then
    expect_has "$out$err" "gfx942 is not built" "gfx950 is not built"
  else
    expect_lacks "$out$err" "is not built"
  fi
}

# expect_program FILE ARCHS: it has just those, and the real runtime dispatches its kernel.
expect_program() {
  expect_eq "$2" "$(archs_in "$1")"
  succeeds rocmprobe audit "$1" --expect "$2" --kernels
  make_gpus gfx90a
  succeeds on_gpus "$1"
  expect_has "$out" "gfx90a:sramecc+:xnack- on bus 1"
  expect_eq 1:gfx90a "$(dispatched saxpy_kernel)"
}

test_make() {
  start saxpy
  succeeds make
  expect_drops_shown
  expect_lacks "$err" "[-W"
  expect_program ./saxpy "gfx90a$optional"
  succeeds make
  expect_drops_shown
  expect_has "$out" "up to date"
  ROCMPROBE_ASSUME_HIP=6.4 succeeds make GPU_TARGETS='gfx1030;gfx90a'
  expect_program ./saxpy "gfx90a gfx1030"

  # Even beside the last good answer, and under -k.
  touch saxpy.cpp
  fails make -k GPU_TARGETS=gfx940
  expect_has "$err" "gfx940 cannot be built"
  [[ saxpy.cpp -nt saxpy.o ]]
  run make -i GPU_TARGETS=gfx940
  expect_lacks "$(< rocm.mk)" error
  ROCM_PATH=/nowhere succeeds make clean
}

test_meson() {
  start saxpy
  succeeds meson setup build
  expect_drops_shown
  succeeds meson compile -C build
  expect_program build/saxpy "gfx90a$optional"
  expect_has "$(< build/saxpy.audit)" gfx90a
  succeeds meson configure build -Dgpu_targets=gfx940
  fails meson compile -C build
  expect_has "$out$err" "gfx940 cannot be built"
  ROCMPROBE_ASSUME_HIP=6.4 succeeds meson setup other
  expect_has "$out" WARNING "gfx950 is not built"
}

# expect_multiplies NODE:ARCH TEXT LANES: it gets as far as its product, which is wrong because no kernel is executed.
expect_multiplies() {
  exits 1 on_gpus build/multiply
  expect_eq "$2" "$out"
  expect_has "$err" "the product is wrong"
  expect_eq "$1" "$(dispatched multiply_kernel)"
  expect_has "$(grep multiply_kernel launches)" "grid=${3}x1x1"
}

test_a_kernel_is_chosen_by_the_architecture() {
  start matrix-kernel
  fails cmake -B refused -DGPU_TARGETS=gfx940
  expect_has "$err" "gfx940 cannot be built"
  succeeds cmake -B build -DCMAKE_BUILD_TYPE=Release -DCMAKE_HIP_FLAGS=-save-temps
  expect_drops_shown
  succeeds cmake --build build
  expect_eq "gfx90a$optional" "$(grep -l v_mfma build/*.s | grep -oE 'gfx[0-9a-f]+' | sort -V | xargs)"
  make_gpus gfx90a gfx1030
  expect_multiplies 1:gfx90a "CDNA2: 64 lanes, MFMA" 64
  HIP_VISIBLE_DEVICES=1 expect_multiplies 2:gfx1030 "RDNA2: 32 lanes, a plain loop" 32
}

test_ctest_on_two_kinds_of_gpu() {
  start saxpy
  fails cmake -B refused -DGPU_TARGETS=gfx940
  expect_has "$err" "gfx940 cannot be built"
  succeeds cmake -B build
  expect_drops_shown
  succeeds cmake --build build
  make_gpus gfx90a gfx1030 gfx90a
  succeeds on_gpus ctest --test-dir build -j4 -V
  expect_eq "on_any:Passed on_eight:Skipped on_radeon:Passed on_two_instincts:Passed" \
    "$(ctest_results <<< "$out" | xargs -n 1 | sort | xargs)"
  expect_eq 1 "$(grep -c '^1: gfx.* on bus' <<< "$out")"
  expect_eq "gfx1030 on bus 2" "$(sed -n 's/^2: \(gfx.* on bus\)/\1/p' <<< "$out")"
  expect_eq "1 3" "$(sed -n 's/^3: gfx.* on bus //p' <<< "$out" | xargs)"
  expect_eq "1:gfx90a 2:gfx1030 3:gfx90a" "$(dispatched saxpy_kernel)"
}

test_shards_under_lease() {
  start saxpy
  make_gpus gfx90a gfx90a gfx1030
  # shellcheck disable=SC2016
  local shard='gpu=$(./saxpy) && mkdir "$gpu" && sleep 0.3 && rmdir "$gpu" && echo "$GTEST_SHARD_INDEX ${gpu##* }" >> ran'
  GPU_TARGETS=gfx940 fails ./test-shards.sh 5 sh -c "$shard"
  expect_has "$err" "gfx940 cannot be built"
  succeeds on_gpus ./test-shards.sh 5 sh -c "$shard"
  expect_drops_shown
  expect_eq "0 1 2 3 4, 1 2" "$(cut -d' ' -f1 ran | sort | xargs), $(cut -d' ' -f2- ran | sort -u | xargs)"
  expect_eq "1:gfx90a 2:gfx90a" "$(dispatched saxpy_kernel)"
  fails on_gpus ./test-shards.sh 2 false
}

run_test "$@"
