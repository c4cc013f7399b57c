#!/usr/bin/env bash
# rocmprobe_check and rocmprobe_add_test.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

test_check_stops_or_answers_but_cannot_tell_always_stops() {
  fake_machine 10.1.0 - gfx950
  cmake_project NONE << 'END'
find_package(ROCmProbe COMPONENTS ROCm)
rocmprobe_check(ROCM ">=7" DEVICE gfx942 gfx950 FP8 ocp RESULT IS_NEW)
rocmprobe_check(FP8 fnuz RESULT is_fnuz)
file(WRITE result "${IS_NEW} ${is_fnuz}")
rocmprobe_check(${ASK})
END
  succeeds configure "-DASK=ROCM;10.1" -DROCMPROBE_STRICT=ON
  expect_eq "TRUE FALSE" "$(< result)"
  while IFS='|' read -r ask words; do
    GITHUB_ACTIONS=true fails configure "-DASK=$ask"
    expect_has "$err" "$words" "fix: "
  done << 'END'
ROCM;7.0|this needs ROCm 7.0, and this is ROCm 10.1.0
DEVICE;gfx942|::error title=rocmprobe requirement-unmet::
HIP;>=7;RESULT;x|the HIP version is unknown
ROCM;latest;RESULT;x|does not state one ROCm version
ROCM|ROCM has no value
FP8;ocp;FP8;fnuz|FP8 takes one value
GPU;gfx942|unknown keyword 'GPU'
END
}

results() {
  ctest --test-dir build -V > log || true
  ctest_results < log
}

test_a_test_is_decided_when_it_runs() {
  cat > show.c << 'END'
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char** argv) {
  for (int i = 2; i < argc; ++i) printf("[%s]", argv[i]);
  printf(" mask=%s\n", getenv("HIP_VISIBLE_DEVICES") ? getenv("HIP_VISIBLE_DEVICES") : "none");
  return atoi(argv[1]);
}
END
  cmake_project C << 'END'
enable_testing()
find_package(ROCmProbe REQUIRED)
rocmprobe_add_test(NAME ANY COMMAND show 0 "a;b" "" "c d" VERBOSE $<1:e>)
rocmprobe_add_test(NAME fnuz COMMAND show 0 fnuz FP8 fnuz)
rocmprobe_add_test(NAME both DEVICE gfx950 gfx1201 FP8 fnuz COMMAND true)
rocmprobe_add_test(NAME fails COMMAND $<TARGET_FILE:show> 77 DEVICE gfx942 gfx950)
add_executable(show show.c)
END
  fake_machine 7.0.2 7.0.51831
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

test_a_test_with_gpus_has_its_own_unless_ctest_allocates_them() {
  fake_machine 7.0.2 7.0.51831 gfx90a gfx942 gfx942
  mkdir 'A B'
  # shellcheck disable=SC2016
  echo 'mask=${HIP_VISIBLE_DEVICES-none}; mkdir $mask && sleep 0.1 && rmdir $mask && echo $1=$mask >> used' > 'A B/use'
  cmake_project NONE << 'END'
find_package(ROCmProbe REQUIRED)
enable_testing()
foreach(name a b c)
  rocmprobe_add_test(NAME ${name} COMMAND sh use one GPUS 1 DEVICE gfx942 WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}/A B")
endforeach()
rocmprobe_add_test(NAME few COMMAND false FP8 fnuz GPUS 3)
rocmprobe_add_test(NAME status GPUS 3 COMMAND sh -c "exit 77")
rocmprobe_add_test(NAME given WORKING_DIRECTORY "../A B" COMMAND sh use given DEVICE gfx942 GPUS 2)
set_tests_properties(given PROPERTIES RESOURCE_GROUPS gpus:1)
END
  echo '{"version": {"major": 1, "minor": 0}, "local": [{"gpus": [{"id": "1"}]}]}' > spec.json
  succeeds configure
  ROCMPROBE_REQUIRE_GPU=1 fails ctest --test-dir build -j6 -V --resource-spec-file "$PWD/spec.json"
  expect_eq "a:Passed b:Passed c:Passed few:Skipped given:Passed status:Failed" \
    "$(ctest_results <<< "$out" | xargs -n 1 | sort | xargs)"
  expect_has "$out" "since CTest has allocated resources"
  expect_eq "given=none one one one" "$(sed 's/=[12]$//' 'A B/used' | sort | xargs)"
  succeeds ctest --test-dir build -R given
  expect_eq given=1,2 "$(tail -n 1 'A B/used')"
}

test_neither_our_words_nor_our_failure_pass_for_the_command_s() {
  fake_machine 7.0.2 7.0.51831 gfx90a gfx942
  cmake_project NONE << 'END'
find_package(ROCmProbe REQUIRED)
enable_testing()
add_subdirectory(below)
END
  mkdir below
  cat > below/CMakeLists.txt << 'END'
rocmprobe_add_test(NAME expected COMMAND false GPUS 1)
rocmprobe_add_test(NAME unbuilt COMMAND ./gfx942)
rocmprobe_add_test(NAME skipped COMMAND true GPUS 3)
set_tests_properties(expected unbuilt skipped PROPERTIES WILL_FAIL ON)
rocmprobe_add_test(NAME silent COMMAND true GPUS 1 DEVICE gfx942)
rocmprobe_add_test(NAME missing COMMAND ./gfx942)
set_tests_properties(silent missing PROPERTIES PASS_REGULAR_EXPRESSION gfx942)
rocmprobe_add_test(NAME exact COMMAND printenv ANSWER DEVICE gfx942)
set_tests_properties(exact PROPERTIES PASS_REGULAR_EXPRESSION "^42" ENVIRONMENT ANSWER=42)
rocmprobe_add_test(NAME clean COMMAND true GPUS 1)
set_tests_properties(clean PROPERTIES FAIL_REGULAR_EXPRESSION gfx)
END
  succeeds configure
  fails ctest --test-dir build --output-on-failure
  expect_eq "expected:Passed skipped:Skipped silent:Failed exact:Passed clean:Passed" "$(ctest_results <<< "$out")"
  expect_has "$out" "3 tests failed out of 7" "'./gfx942', cannot be run"
  ROCMPROBE_LEASE_DIR=/nowhere fails ctest --test-dir build -R expected
  ROCMPROBE_REQUIRE_GPU=1 HIP_VISIBLE_DEVICES="" fails ctest --test-dir build -R expected
}

test_error_texts_of_add_test() {
  fake_machine 7.0.2 7.0.51831
  while IFS='|' read -r arguments words; do
    printf 'find_package(ROCmProbe REQUIRED)\nrocmprobe_add_test(%s)\n' "$arguments" | cmake_project NONE
    fails configure
    expect_has "$err" "$words" "fix: "
  done << 'END'
|it needs a NAME and a COMMAND
NAME t COMMAND|COMMAND has no value
NAME t COMMAND true FP8 e4m3|no fp8 encoding
NAME t COMMAND true DEVICE MI355X|write gfx950 for it
NAME t COMMAND true CONFIGURATIONS Debug|unknown keyword 'CONFIGURATIONS'
NAME t COMMAND true GPUS 0|GPUS is '0'
NAME t COMMAND true GPUS|GPUS has no value
NAME t COMMAND true GPUS 1 2|unknown keyword '2'
NAME t COMMAND true WORKING_DIRECTORY ""|WORKING_DIRECTORY has no value
END
  cmake_project NONE <<< $'find_package(ROCmProbe REQUIRED)\nrocmprobe_add_test(NAME t COMMAND true DEVICE gfx924)'
  succeeds configure
  expect_has "$err" "gfx924 is not in rocmprobe's table"
}

test_the_runtime_s_list_decides_a_test_and_its_mask() {
  need_debian_12_hip
  local driver=$ROCMPROBE_SOURCE/tests/driver
  cmake_project NONE << 'END'
find_package(ROCmProbe REQUIRED)
enable_testing()
rocmprobe_add_test(NAME old COMMAND rocmprobe get DEVICE_ARCHS --devices-from hip DEVICE gfx1030)
rocmprobe_add_test(NAME new COMMAND true DEVICE gfx1100)
END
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
