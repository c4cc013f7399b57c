#!/usr/bin/env bash
# The command's forms: report, get, env, archs, and how it fails.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

test_the_report_groups_equal_devices() {
  # shellcheck disable=SC2046
  fake_machine 7.2.4 7.2.53211 $(printf 'gfx942 %.0s' {1..63}) gfx1036
  succeeds rocmprobe
  expect_has "$out" "ROCm 7.2.4 /opt/rocm/.info/version" "64 visible, fp8 fnuz" "0-62 63 gfx942" "63 1 gfx1036"
  (($(wc -l <<< "$out") <= 24)) || fail "the report is more than a screen"
  expect_eq "" "$err"
}

test_the_report_answers_on_a_bare_machine() {
  fake_machine - -
  succeeds rocmprobe --format json
  expect_eq '[1,null,null,"no-driver",0,[]]' \
    "$(jq -c '[.schema] + (.values | [.ROCM_VERSION, .HIP_VERSION_ARR, .DEVICE_STATUS, .DEVICE_COUNT, .DEVICE_ARCHS])' <<< "$out")"
  exits 1 rocmprobe --strict
}

test_colour_is_only_for_a_terminal() {
  need_program script
  fake_machine 7.2.4 7.2.53211 gfx942
  export TERM=xterm
  expect_has "$(script -qec rocmprobe typescript)" $'\e['
  NO_COLOR=1 succeeds script -qec rocmprobe typescript
  expect_has "$out" gfx942
  expect_lacks "$out" $'\e['
  succeeds rocmprobe
  expect_has "$out" gfx942
  expect_lacks "$out" $'\e['
}

test_a_warning_gets_past_pip_once() {
  need_program script
  fake_machine 6.4.3 6.4.43484
  mkdir pip-build-tracker-x '<b>'
  cd '<b>'
  export GITHUB_STEP_SUMMARY=$PWD/summary
  local hook='rocmprobe targets gfx942 --optional gfx950 >> log 2>&1'
  succeeds script -qec "$hook" typescript
  [[ -z $out && ! -e summary ]] || fail "outside a build, the warning was repeated"
  # In the background, on a terminal that stops such a job when it writes.
  PIP_BUILD_TRACKER=$OLDPWD/pip-build-tracker-x SHELL=$BASH \
    succeeds script -qec "stty tostop; set -m; { $hook; $hook; } & wait \$!" typescript
  expect_has "$out" "pip's build in $PWD"
  expect_has "$(< summary)" "&#60;b&#62;"
  expect_eq "1 1 3" "$(grep -hc "gfx950 is not built" - summary log <<< "$out" | xargs)"
}

test_no_name_is_a_command_to_a_ci_runner() {
  local name='##[error]a ##vso[task.complete] ::error::b' arguments
  fake_machine 7.2.4 7.2.53211 gfx942
  mv machine/opt/rocm "machine/opt/$name"
  cp "$BASH" "./$name"
  export ROCM_PATH=/opt/$name GITHUB_ACTIONS=true
  cmake_project NONE <<< $'find_package(ROCmProbe REQUIRED)\nrocmprobe_check(ROCM 9)'
  {
    for arguments in report check "check --format markdown" "report --format json" "libs rocblas"; do
      # shellcheck disable=SC2086
      rocmprobe $arguments || true
    done
    rocmprobe audit -- "$name" || true
    rocmprobe lease -- "$name" || true
    cmake -B build || true
    env -u ROCM_PATH cmake -B build || true
  } > log 2>&1
  expect_has "$(< log)" 'ROCM_PATH=/opt/##\x5berror]a ##vso\x5btask.complete] \x3a:error::b is remembered'
  exits 1 grep -E '##(vso)?\[|^([^|"]*\s)?::error::' log
  expect_eq "$ROCM_PATH" "$(rocmprobe get ROCM_ROOT)"
  expect_eq "$ROCM_PATH" "$(values ROCM_ROOT)"
  expect_has "$(rocmprobe env --format dotenv)" "ROCM_ROOT=$ROCM_PATH"
}

test_a_child_s_failure_is_seen_where_sigchld_is_ignored() {
  printf '#!/bin/sh\nkill -KILL $$\n' > rocminfo
  mkdir -p rocm/{bin,.info}
  echo 7.0.2 > rocm/.info/version
  install rocminfo rocm/bin
  exits 3 env --ignore-signal=CHLD rocmprobe get DEVICE_COUNT --root rocm --devices-from rocminfo --timeout 5
  expect_has "$err" "crashed (Killed)"
}

test_options_go_before_or_after_the_command() {
  fake_machine 7.2.4 -
  unset ROCMPROBE_SYSROOT
  expect_eq 7.2.4 "$(rocmprobe --sysroot machine get ROCM_VERSION)"
  expect_eq "7 2 4" "$(rocmprobe get ROCM_VERSION_ARR --sysroot machine --sep ' ')"
  expect_eq assumed "$(ROCMPROBE_ASSUME_HIP=7.0 rocmprobe get HIP_VERSION_SOURCE --sysroot machine)"
}

test_a_switch_can_be_turned_off() {
  fake_machine 6.4.3 6.4.43484
  for off in "" 0 OFF no False; do
    ROCMPROBE_STRICT=$off succeeds rocmprobe targets gfx942 --optional gfx950
  done
  ROCMPROBE_STRICT=ON exits 1 rocmprobe targets gfx942 --optional gfx950
}

test_bad_usage_is_exit_2_with_a_fix() {
  fake_machine 7.2.4 -
  local arguments
  for arguments in frobnicate --frobnicate get "get ROCM" "get ROCM_VERSION HIP_VERSION" "--format yaml" \
    "--timeout 0" "--timeout soon" "--assume-hip seven" "--sysroot absent" "--devices-from hpi" "archs H100"; do
    # shellcheck disable=SC2086
    exits 2 rocmprobe $arguments
    expect_eq "" "$out"
    expect_has "$err" "error: " "fix: "
  done
}

test_a_failing_sh_answer_is_false() {
  fake_machine 7.2.4 -
  local arguments
  for arguments in env "env --frobnicate" "env --need cuda" "env --need rocm --prefix a-b" "targets gfx940 --format sh" \
    "targets --format sh --frobnicate"; do
    # shellcheck disable=SC2086
    fails rocmprobe $arguments
    expect_eq false "$out"
  done
  exits 3 rocmprobe env --format dotenv
  expect_eq "" "$out"
}

test_an_argument_in_brackets_is_one_text() {
  fake_machine 7.2.4 -
  expect_eq "7[a,b]2[a,b]4 7{}2{}4" "$(rocmprobe get ROCM_VERSION_ARR --sep '[a,b]') $(rocmprobe get ROCM_VERSION_ARR --sep={})"
  exits 2 rocmprobe check --rocm '[]'
  exits 2 rocmprobe audit '[a,b]'
  expect_has "$err" "'[a,b]' does not exist"
}

test_env_may_need_no_version() {
  fake_machine - - gfx942
  succeeds rocmprobe env --need none --format dotenv
  expect_has "$out" DEVICE_ARCHS=gfx942
  expect_lacks "$out" VERSION
  exits 2 rocmprobe env --need none,rocm
}

test_the_examples_in_the_help_keep_their_layout() {
  succeeds rocmprobe --help
  grep -qE '^  rocmprobe get HIP_VERSION {9,}one value$' <<< "$out"
  succeeds rocmprobe lease --help
  grep -qxF '  rocmprobe lease -- pytest tests/attention.py' <<< "$out"
}

test_env_exports_nothing_and_unsets_the_unknown() {
  need_program zsh
  fake_machine 7.2.4 - gfx942 gfx950
  for shell in bash zsh; do
    # shellcheck disable=SC2016
    succeeds $shell -c 'HIP_VERSION=stale; eval "$(rocmprobe env --need rocm)" || exit
      echo "${rocm_version_arr[*]} ${device_arch_arr[*]} ${HIP_VERSION-unset} $(env | grep -c ^ROCM_VERSION)"'
    expect_eq "7 2 4 gfx942 gfx950 unset 0" "$out"
  done
}

test_archs_goes_by_architecture_family_or_product() {
  expect_eq "gfx950 ocp,gfx1200 ocp,gfx1201 ocp,gfx942 fnuz" \
    "$(rocmprobe archs MI355X gfx120X-all GFX942 --format json | jq -r '[.archs[] | .arch + " " + .fp8] | join(",")')"
  expect_has "$(rocmprobe archs)" "gfx940 CDNA3 64 fnuz >=5.7,<6.4 sramecc,xnack - early MI300 mfma"
  exits 3 rocmprobe archs gfx1400
}

test_a_command_after_two_dashes_is_refused() {
  fake_machine 7.0.2 7.0.51831
  local command
  for command in "check --rocm 9" "get ROCM_VERSION" env "check --help"; do
    # shellcheck disable=SC2086
    exits 2 rocmprobe --strict -- $command
    expect_eq "" "$out"
    expect_has "$err" "comes after --" "fix: "
  done
}

test_the_help_lists_every_command_though_a_value_is_named_like_one() {
  local help
  for help in -h --help; do
    succeeds rocmprobe --root get $help
    expect_has "$out" "Show the table of architectures"
  done
}

test_every_command_has_help_with_examples() {
  local command commands
  commands=$(rocmprobe --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p' | xargs)
  expect_eq "report get env archs libs targets check audit runs lease" "$commands"
  for command in "" $commands; do
    # shellcheck disable=SC2086
    succeeds rocmprobe $command --help
    expect_has "$out" "rocmprobe ${command:+$command }[OPTIONS]" Examples:
  done
  [[ $(rocmprobe --version) =~ ^rocmprobe\ [0-9]+\.[0-9]+\.[0-9]+$ ]]
}

run_test "$@"
