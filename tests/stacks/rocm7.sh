#!/usr/bin/env bash
# The main job inside a complete ROCm 7, with no version assumed. Only the kernel driver is simulated.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/stacks/chroots.bash
source "$(dirname "$0")/chroots.bash"

test_rocm_is_the_packaged_one_and_the_report_has_no_warning() {
  local rocm
  rocm=$(dpkg-query -W -f '${source:Upstream-Version}' librocm-core-dev | grep -oE '^[0-9]+\.[0-9]+\.[0-9]+')
  dpkg --compare-versions "$rocm" ge 7
  expect_eq "$rocm $(packaged_hip_version)" "$(values ROCM_VERSION HIP_VERSION)"
  [[ -f $(values ROCM_VERSION_SOURCE) ]] || fail "ROCm's version is not from a file"
  "$driver/make-topology" topology gfx950
  succeeds "$driver/with-fake-gpus" topology rocmprobe check --strict --rocm "$rocm" --device gfx950 --fp8 ocp
}

test_the_example_holds_gfx950() {
  build_kernels -DROCMPROBE_STRICT=ON
  expect_eq 'gfx90a gfx942 gfx950' "$archs"
  expect_has "$log" "building for gfx90a, gfx942, gfx950"
  "$driver/make-topology" topology gfx950
  succeeds "$driver/with-fake-gpus" topology rocmprobe audit build/libkernels.so --expect native --kernels
  expect_has "$out" "gfx950:sramecc+:xnack- runs"
}

test_a_real_compile_confirms_gfx950() {
  succeeds rocmprobe targets gfx90a,gfx942,gfx950 --compile --strict
  expect_eq 'gfx90a;gfx942;gfx950' "$out"
}

test_kfd_hip_and_rocminfo_all_list_a_gfx950() {
  "$driver/make-topology" topology gfx950 gfx942 gfx950
  expect_every_source_lists 'gfx950;gfx942' 3
}

test_the_fp8_recipe_passes_its_ocp_test_on_gfx950_and_skips_the_fnuz_one() {
  succeeds cmake -S "$ROCMPROBE_SOURCE/examples/recipes/fp8-tests" -B build -DROCMPROBE_STRICT=ON
  succeeds cmake --build build
  expect_has "$out" "holds gfx942, gfx950 and gfx1201"
  make_gpus gfx950
  succeeds on_gpus ctest --test-dir build
  expect_eq "labels_fnuz:Skipped labels_ocp:Passed" "$(ctest_results <<< "$out")"
  expect_eq 1:gfx950 "$(dispatched quantize_kernel)"
  # The FNUZ test is skipped for a reason: there it fails.
  exits 1 on_gpus build/quantize float8_e4m3fnuz
  make_gpus gfx1201 gfx942
  succeeds on_gpus ctest --test-dir build --output-on-failure
  expect_eq 2 "$(grep -c ' Passed ' <<< "$out")"
  expect_eq "1:gfx1201 2:gfx942" "$(dispatched quantize_kernel)"
}

test_the_flags_for_make_also_link_relocatable_device_code() {
  cp "$ROCMPROBE_SOURCE/examples/recipes/saxpy/saxpy.cpp" .
  rocmprobe targets gfx950,gfx1030 --format make > rocm.mk
  # shellcheck disable=SC2016
  printf '%s\n\t%s\n\t%s\n' $'include rocm.mk\nall:' '$(TARGET_COMPILER) $(TARGET_COMPILE_FLAGS) -fgpu-rdc -c saxpy.cpp' \
    '$(TARGET_COMPILER) -fgpu-rdc --hip-link $(TARGET_FLAGS) saxpy.o $(TARGET_LINK_FLAGS) -o saxpy' > Makefile
  succeeds make
  expect_eq "gfx950 gfx1030" "$(archs_in saxpy)"
  make_gpus gfx950
  succeeds on_gpus ./saxpy
  expect_eq 1:gfx950 "$(dispatched saxpy_kernel)"
}

test_the_audit_reads_the_compressed_bundles_of_rocblas() {
  succeeds rocmprobe audit /usr/lib/*/librocblas.so.5 /usr/lib/*/rocblas --expect gfx942,gfx1201 --strict
  expect_has "$out" "rocblas/5/library ("
  succeeds rocmprobe audit /usr/lib/*/librocblas.so.5 --kernels
  exits 1 rocmprobe audit /usr/lib/*/librocblas.so.5 --expect gfx950
}

run_test "$@"
