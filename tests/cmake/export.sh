#!/usr/bin/env bash
# rocmprobe_export.
# shellcheck source=tests/cmake/cases.bash
source "$(dirname "$0")/cases.bash"

# also with: cmake321 cmake44
test_the_unknown_is_left_unset() {
  copy_project export
  fake_machine 10.1.0 7.16.26385 gfx950
  gives "/opt/rocm gfx942;gfx950 10.1.0 10 1 0 100100 716 10;1;0 7;16;26385 gfx950"
  fake_machine 7.0.2 -
  gives "/opt/rocm gfx942;gfx950 7.0.2 7 0 2 70002 7;0;2" -DROCMPROBE_DEVICES_FROM=none
}

# also with: cmake321 cmake44
test_an_exported_result_is_never_taken_for_a_setting() {
  on_rocm_7 exporting_siblings
  for _ in 1 2; do
    succeeds configure
    expect_has "$out" "building for gfx942 (default)" "building for gfx950 (default)"
  done
  expect_lacks "$(< build/CMakeCache.txt)" ROCmProbe_ENV_PYTORCH ROCmProbe_ENV_ROCM_PATH
}

test_torch_is_told_where_the_compiler_is() {
  need_hip
  copy_project exported_compiler
  succeeds configure -DROCMPROBE_STRICT=ON
  [[ $(< build/result) -ef $(rocmprobe get HIP_COMPILER_PATH) ]] || fail "$(< build/result) is another compiler"
  expect_lacks "$(< build/CMakeCache.txt)" ROCmProbe_ENV_HIP_CLANG_PATH
}

run_test "$@"
