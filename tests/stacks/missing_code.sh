#!/usr/bin/env bash
# The two bugs that rocmprobe was written for, from the build to the launch, inside a complete ROCm 7.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

recipes=$ROCMPROBE_SOURCE/examples/recipes
segfault=139
abort=134

test_a_program_built_without_gfx950_is_reported_and_crashes_there() {
  cp "$recipes/saxpy/saxpy.cpp" saxpy.hip
  cmake_project CXX << 'END'
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx942 OPTIONAL gfx950)
enable_language(HIP)
add_executable(saxpy saxpy.hip)
rocmprobe_verify(saxpy)
END
  # As on a builder whose ROCm is too old.
  succeeds configure -G Ninja -DROCMPROBE_ASSUME_HIP=6.4
  expect_has "$err" "gfx950 is not built"
  succeeds cmake --build build
  make_gpus gfx942
  succeeds on_gpus build/saxpy
  expect_eq 1:gfx942 "$(dispatched saxpy_kernel)"

  make_gpus gfx950
  exits 1 rocmprobe audit build/saxpy --expect gfx942,gfx950
  expect_has "$err" "has no code for gfx950"
  exits 1 on_gpus rocmprobe runs build/saxpy
  exits $segfault on_gpus build/saxpy
  expect_eq "" "$(dispatched saxpy_kernel)"

  succeeds configure -UROCMPROBE_ASSUME_HIP -DROCMPROBE_STRICT=ON
  succeeds cmake --build build
  succeeds rocmprobe audit build/saxpy --expect gfx942,gfx950
  succeeds on_gpus rocmprobe runs build/saxpy --strict
  succeeds on_gpus build/saxpy
  expect_eq 1:gfx950 "$(dispatched saxpy_kernel)"
}

# rocm7.sh launches the recipe beside it, which has rocmprobe's fp8 type, on both of these GPUs.
test_a_kernel_that_an_fp8_alias_loses_on_gfx950_is_reported_and_aborts_there() {
  local page=$ROCMPROBE_SOURCE/docs/howto/write-kernels-for-several-gpus.md
  succeeds hipcc --offload-arch=gfx942,gfx950 -s "$recipes/fp8-tests/wrong_alias.hip" -o wrong_alias
  succeeds rocmprobe audit wrong_alias --expect gfx942,gfx950
  exits 1 rocmprobe audit wrong_alias --kernels
  expect_has "$err" "quantize_kernel<__hip_fp8_e4m3_fnuz>" "its code for gfx950 lacks"
  expect_has "$(< "$page")" "${err%%$'\n'*}"

  make_gpus gfx942
  succeeds on_gpus ./wrong_alias
  expect_eq 1:gfx942 "$(dispatched quantize_kernel)"
  make_gpus gfx950
  exits $abort on_gpus ./wrong_alias
  expect_has "$err" "Cannot find Symbol with name"
  expect_eq "" "$(dispatched quantize_kernel)"
}

run_test "$@"
