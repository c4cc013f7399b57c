#!/usr/bin/env bash
# A mistake in a call stops the configure, and says what is wrong and how to mend it.
# shellcheck source=tests/cmake/cases.bash
source "$(dirname "$0")/cases.bash"

# Each line of standard input is CALLS|WORDS.
expect_each_is_refused() {
  local calls words
  while IFS='|' read -r calls words; do
    GITHUB_ACTIONS=true fails configure "-DCALLS=$calls"
    expect_has "$err" "::error title=rocmprobe "
    # The annotation has the same words, and must not stand in for CMake's error.
    expect_has "$(grep -v '^::' <<< "$err")" "CMake Error" "$words" "fix: "
  done
}

# also with: cmake321 cmake44
test_of_targets_filter_and_export() {
  fake_machine 6.4.3 6.4.43484
  copy_project calls
  expect_each_is_refused << 'END'
rocmprobe_targets()|name the architectures, as in GPU_TARGETS=gfx942
rocmprobe_targets(gfx942)|unknown keyword 'gfx942'
rocmprobe_targets(DEFAULT gfx942 OPTINAL gfx950)|unknown keyword 'OPTINAL'
rocmprobe_targets(DEFAULT gfx942 OPTIONAL)|OPTIONAL has no value
rocmprobe_targets(DEFAULT "" OPTIONAL gfx942)|DEFAULT has no value
rocmprobe_targets(DEFAULT MI355X)|write gfx950 for it
rocmprobe_targets(DEFAULT gfx950)|gfx950 cannot be built: it needs HIP 6.5
rocmprobe_targets(DEFAULT gfx950 MIN gfx950=6.4)|is not a minimum version for MIN
rocmprobe_targets(DEFAULT gfx942 DROP_UNSUPPORTED)|needs the supported architectures
rocmprobe_targets(DEFAULT all)|'all' stands for a project's own architectures
rocmprobe_targets(LIST gfx942);set(GPU_TARGETS gfx90a)|GPU_TARGETS is set to 'gfx90a' after rocmprobe_targets()
rocmprobe_filter(x FP8 ocp)|call rocmprobe_targets() first
rocmprobe_filter(FP8 ocp)|the result has no name
rocmprobe_targets(LIST gfx942);rocmprobe_filter(x FP8 e4m3)|which is not an fp8 encoding
rocmprobe_targets(LIST gfx942);rocmprobe_filter(x WAVE 16)|give 32 or 64
rocmprobe_targets(LIST gfx942);rocmprobe_filter(x TARGETS absent)|'absent' is not a target
rocmprobe_targets(LIST gfx942);add_library(i INTERFACE);rocmprobe_filter(x TARGETS i)|compiles nothing for i
rocmprobe_targets(LIST gfx942);add_library(K k.c);rocmprobe_filter(x WAVE 32 TARGETS K)|leaves nothing for K
rocmprobe_export()|nothing is named
rocmprobe_filter(out WAVE 32 WAVE 64)|WAVE takes one value, and is given 2 times
rocmprobe_export(TORCH)|unknown keyword 'TORCH'
END
}

# also with: cmake321 cmake44
test_of_add_test() {
  on_rocm_7 calls
  expect_each_is_refused << 'END'
rocmprobe_add_test()|it needs a NAME and a COMMAND
rocmprobe_add_test(NAME t COMMAND)|COMMAND has no value
rocmprobe_add_test(NAME t COMMAND true FP8 e4m3)|not an fp8 encoding
rocmprobe_add_test(NAME t COMMAND true DEVICE MI355X)|write gfx950 for it
rocmprobe_add_test(NAME t COMMAND true CONFIGURATIONS Debug)|unknown keyword 'CONFIGURATIONS'
rocmprobe_add_test(NAME t COMMAND true GPUS 0)|GPUS is '0'
rocmprobe_add_test(NAME t COMMAND true GPUS)|GPUS has no value
rocmprobe_add_test(NAME t COMMAND true GPUS 1 2)|unknown keyword '2'
rocmprobe_add_test(NAME t COMMAND true WORKING_DIRECTORY "")|WORKING_DIRECTORY has no value
END
  succeeds configure "-DCALLS=rocmprobe_add_test(NAME t COMMAND true DEVICE gfx924)"
  expect_has "$err" "gfx924 is not in rocmprobe's table"
}

# also with: cmake321 cmake44
test_of_verify() {
  on_rocm_7 calls
  expect_each_is_refused << 'END'
rocmprobe_verify(absent)|'absent' is not a target
add_library(k k.c);rocmprobe_verify(k)|there is nothing to expect
add_library(k k.c);rocmprobe_verify(k EXPECT MI300X)|write gfx942 for it
add_library(k k.c);rocmprobe_verify(k EXPECT gfx942 KERNEL)|unknown keyword 'KERNEL'
add_library(o OBJECT k.c);rocmprobe_verify(o EXPECT gfx942)|this build does not link o
END
}

run_test "$@"
