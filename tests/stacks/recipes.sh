#!/usr/bin/env bash
# The CMake recipes inside a complete ROCm 7: they raise no false alarm, and build the right code.
# rocm7.sh has examples/kernels and the fp8 recipe, and pytorch.sh has PyTorch's.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

recipes=$ROCMPROBE_SOURCE/examples/recipes

# builds SOURCE FOLDER [CMAKE ARGS...]
builds() {
  succeeds cmake -G Ninja -S "$1" -B "$2" -DROCMPROBE_STRICT=ON "${@:3}"
  succeeds cmake --build "$2"
}

test_choosing_a_prebuilt_library() {
  succeeds cmake -DROCMPROBE_STRICT=ON -P "$recipes/aotriton.cmake"
  expect_has "$out" "needs libamdhip64.so.$(packaged_hip_version | cut -d. -f1);"
}

test_findhip_builds_gpu_and_host_only_libraries() {
  builds "$recipes/findhip" build
  expect_eq "gfx90a gfx942 gfx950" "$(archs_in build/libembedding.so)"
  expect_lacks "$(readelf -SW build/libshapes.so)" .hip_fatbin
}

test_the_rocm_backend() {
  builds "$recipes/backends" build -DBACKEND=ROCm
  expect_eq "gfx90a gfx942 gfx950" "$(archs_in build/libfill.so)"
}

test_a_project_builds_the_same_with_rocmprobe_and_without() {
  builds "$recipes/if-found" with
  expect_has "$out" "holds gfx90a, gfx942 and gfx950"
  builds "$recipes/if-found" without -DCMAKE_DISABLE_FIND_PACKAGE_ROCmProbe=ON
  expect_lacks "$out" rocmprobe:
  expect_eq "gfx90a gfx942 gfx950" "$(archs_in without/libfill.so)"
  builds "$recipes/if-found" without -DGPU_TARGETS=gfx1201
  expect_eq gfx1201 "$(archs_in without/libfill.so)"
}

test_a_superbuild_hands_down_the_whole_list_and_a_changed_one() {
  export ROCMPROBE_STRICT=1 # for the inner build
  builds "$recipes/superbuild" build
  expect_eq "gfx90a gfx942 gfx950" "$(archs_in build/kernels/libkernels.so)"
  builds "$recipes/superbuild" build -DGPU_TARGETS='gfx950;gfx1201'
  expect_eq "gfx950 gfx1201" "$(archs_in build/kernels/libkernels.so)"
}

# install_library [CMAKE ARGS...]: also writes its consumer in both orders, as ./gate-first and ./package-first.
install_library() {
  builds "$recipes/gated-package/library" library "$@"
  succeeds cmake --install library --prefix "$PWD/prefix"
  export CMAKE_PREFIX_PATH=$PWD/prefix
  cp -r "$recipes/gated-package/consumer" gate-first
  cp -r gate-first package-first
  sed -i '/^rocmprobe_targets/{h;d}; /^find_package(scale/G' package-first/CMakeLists.txt
  expect_has "$(< package-first/CMakeLists.txt)" "find_package(scale REQUIRED) rocmprobe_targets("
}

test_a_package_and_its_consumer_both_gate_in_either_order() {
  install_library
  expect_eq "gfx90a gfx942 gfx950" "$(archs_in library/libscale.so)"
  builds gate-first a
  expect_eq "gfx90a gfx942 gfx950" "$(archs_in a/libnormalize.so)"
  builds package-first b
  expect_eq "gfx90a gfx942 gfx950" "$(archs_in b/libnormalize.so)"
}

test_a_consumer_that_asks_for_more_than_the_package_has_is_told() {
  install_library -DGPU_TARGETS=gfx90a
  succeeds cmake -G Ninja -S gate-first -B a
  expect_has "$err" "gfx942" "gfx950" "not built"
  succeeds cmake --build a
  expect_eq gfx90a "$(archs_in a/libnormalize.so)"
  fails cmake a -DROCMPROBE_STRICT=ON
  expect_has "$err" gfx950

  # The package's list takes the place of the consumer's defaults, which are named.
  succeeds cmake -G Ninja -S package-first -B b
  expect_has "$out$err" gfx942 gfx950
  fails cmake b -DGPU_TARGETS='gfx90a;gfx950'
  expect_has "$err" "rocmprobe:" gfx950
}

run_test "$@"
