#!/usr/bin/env bash
# rocmprobe_add_test.
# shellcheck source=tests/cmake/cases.bash
source "$(dirname "$0")/cases.bash"

results() {
  ctest --test-dir build -V > log || true
  ctest_results < log
}

# also with: cmake321.ninja cmake44
test_a_test_is_decided_when_it_runs() {
  on_rocm_7 gpu_tests
  "$ROCMPROBE_SOURCE/tests/driver/make-topology" saved gfx942
  succeeds configure -DROCMPROBE_DEVICES_FROM=saved
  succeeds cmake --build build
  expect_eq "ANY:Skipped fnuz:Skipped both:Skipped fails:Skipped" "$(results)"
  expect_has "$(< log)" "no AMD GPU driver is loaded"
  export ROCMPROBE_REQUIRE_GPU=1
  expect_eq "ANY:Failed fnuz:Failed both:Failed fails:Failed" "$(results)"

  fake_machine 7.0.2 7.0.51831 gfx950 gfx942
  expect_eq "ANY:Passed fnuz:Passed both:Skipped fails:Failed" "$(results)"
  expect_has "$(< log)" "[a;b][][c d][VERBOSE][e] mask=none" "[fnuz] mask=1"
  expect_eq "ANY:Passed fnuz:Skipped both:Skipped fails:Failed" "$(HIP_VISIBLE_DEVICES=0 results)"
  fake_machine 6.4.3 6.4.43484 gfx950
  expect_eq "ANY:Failed fnuz:Failed both:Failed fails:Failed" "$(results)"
}

# also with: cmake321 cmake44
test_a_test_with_gpus_has_its_own_unless_ctest_allocates_them() {
  fake_machine 7.0.2 7.0.51831 gfx90a gfx942 gfx942
  copy_project leasing_tests
  succeeds configure
  ROCMPROBE_REQUIRE_GPU=1 fails ctest --test-dir build -j6 -V --resource-spec-file "$PWD/resources.json"
  expect_eq "a:Passed b:Passed c:Passed few:Skipped given:Passed status:Failed" \
    "$(ctest_results <<< "$out" | xargs -n 1 | sort | xargs)"
  expect_has "$out" "since CTest has allocated 'gpus'"
  expect_eq "given=none one one one" "$(sed 's/=[12]$//' 'build/A B/used' | sort | xargs)"
  succeeds ctest --test-dir build -R given
  expect_eq given=1,2 "$(tail -n 1 'build/A B/used')"
}

# also with: cmake321 cmake44
test_neither_our_words_nor_our_failure_pass_for_the_command_s() {
  fake_machine 7.0.2 7.0.51831 gfx90a gfx942
  copy_project test_properties
  succeeds configure
  fails ctest --test-dir build --output-on-failure
  expect_eq "expected:Passed skipped:Skipped silent:Failed exact:Passed clean:Passed" "$(ctest_results <<< "$out")"
  expect_has "$out" "3 tests failed out of 7" "'./gfx942', cannot be run"
  ROCMPROBE_LEASE_DIR=/nowhere fails ctest --test-dir build -R expected
  ROCMPROBE_REQUIRE_GPU=1 HIP_VISIBLE_DEVICES="" fails ctest --test-dir build -R expected
}

# what_runs FUNCTION [CMAKE ARGS...]: the name and the output of each test of the project test_commands.
what_runs() {
  cmake -B build -DADD="$1" "${@:2}" > log 2>&1 || fail "$(< log)"
  cmake --build build > log
  cp build/show build/copy
  ctest --test-dir build -V > log || fail "$(< log)"
  grep -E '^ *Start +[0-9]+: |^[0-9]+: ran ' log
}

# also with: cmake321.ninja cmake44.ninja
test_the_command_is_the_one_that_add_test_would_run() {
  local setting wanted
  fake_machine 7.0.2 7.0.51831 gfx942
  copy_project test_commands
  for setting in -DPOLICIES=3.21 -DPOLICIES=4.4 "-DPOLICIES=4.4 -DCMAKE_SYSTEM_NAME=Linux"; do
    rm -rf build
    # shellcheck disable=SC2086
    wanted=$(what_runs add_test $setting)
    expect_eq "$(wc -l < calls.txt)" "$(grep -c ': ran ' <<< "$wanted")"
    expect_eq "$wanted" "$(what_runs rocmprobe_add_test)"
    expect_has "$(< build/CTestTestfile.cmake)" rocmprobe-cmake
    expect_eq "$wanted" "$(what_runs rocmprobe_add_test -DCMAKE_HIP_PLATFORM=nvidia)"
  done
  expect_has "$wanted" "ran show <emulator>"
}

test_the_runtime_s_list_decides_a_test_and_its_mask() {
  need_debian_12_hip
  local driver=$ROCMPROBE_SOURCE/tests/driver
  copy_project runtime_tests
  succeeds configure
  # The table takes this HIP for one that drives a gfx1100, and the real one does not list it.
  export ROCMPROBE_ASSUME_HIP=7.0
  "$driver/make-topology" topology gfx1100 gfx90a gfx1030
  for mask in "" HIP_VISIBLE_DEVICES=1,0; do
    "$driver/with-fake-gpus" topology env $mask ctest --test-dir build -V > log
    expect_eq "old:Passed new:Skipped" "$(ctest_results < log)"
    expect_has "$(< log)" "running on gfx1030, with HIP_VISIBLE_DEVICES=1" "1: gfx1030"
  done
}

run_test "$@"
