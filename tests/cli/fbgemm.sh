#!/usr/bin/env bash
# The bug that began it: FBGEMM chose gfx950 by a version array that nothing filled.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

gate_in_bash() {
  # shellcheck disable=SC2016
  bash -c 'eval "$(rocmprobe targets gfx908,gfx90a,gfx942 --optional gfx950 --format sh)" || exit; echo "$TARGET_ARCHS"'
}

gate_in_cmake() {
  cat > CMakeLists.txt << 'END'
cmake_minimum_required(VERSION 3.21)
project(fbgemm NONE)
find_package(ROCmProbe)
rocmprobe_targets(LIST gfx908 gfx90a gfx942 OPTIONAL gfx950)
file(WRITE result "${CMAKE_HIP_ARCHITECTURES}")
END
  rm -rf build result
  cmake -B build > log && cat result
}

test_gfx950_is_kept_on_rocm_7_and_10_and_on_the_alpha() {
  local versions gate
  for versions in "7.0.2 7.0.51831" "10.1.0 7.16.26385" "7.0.0 6.5.50421"; do
    fake_machine "${versions% *}" "${versions#* }"
    for gate in gate_in_bash gate_in_cmake; do
      succeeds $gate
      expect_eq "gfx908;gfx90a;gfx942;gfx950" "$out"
      expect_lacks "${err,,}" warning
    done
  done
}

test_gfx950_is_dropped_with_a_warning_on_rocm_6_4() {
  fake_machine 6.4.3 6.4.43484
  for gate in gate_in_bash gate_in_cmake; do
    succeeds $gate
    expect_eq "gfx908;gfx90a;gfx942" "$out"
    expect_has "${err,,}" warning
    expect_has "$err" "gfx950 is not built: it needs HIP 6.5 or newer (ROCm 7.0), and this is HIP 6.4.43484" \
      "from: /opt/rocm/include/hip/hip_version.h" "fix: set ROCM_PATH to a ROCm 7.0 or newer install"
  done
}

test_an_unknown_version_stops_the_build() {
  fake_machine - -
  for gate in gate_in_bash gate_in_cmake; do
    fails $gate
    expect_eq "" "$out"
    expect_has "$err" "cannot tell whether gfx950 can be built" /opt/rocm
  done
}

test_the_original_comparison_works_once_the_array_is_filled() {
  # shellcheck disable=SC2016
  local script='eval "$(rocmprobe env || echo false)" || exit; [[ ${rocm_version_arr[0]} -ge 7 ]] && echo new || echo old'
  fake_machine 10.1.0 7.16.26385
  expect_eq new "$(bash -c "$script")"
  fake_machine 6.4.3 6.4.43484
  expect_eq old "$(bash -c "$script")"
  fake_machine - -
  fails bash -c "$script"
  expect_eq "" "$out"
}

run_test "$@"
