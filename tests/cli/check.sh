#!/usr/bin/env bash
# rocmprobe check, and what GitHub Actions reads.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

test_each_requirement_gets_a_line_and_a_definite_no_comes_first() {
  fake_machine 7.0.2 - gfx950
  exits 1 rocmprobe check --rocm 7.0 --rocm 6.4 --hip 7
  expect_has "$out" "ok ROCm 7.0 found 7.0.2" "FAILED ROCm 6.4 found 7.0.2" "UNKNOWN HIP 7 found unknown"
  exits 3 rocmprobe check
  succeeds rocmprobe check --device gfx950
  BUILD_ROCM_VERSION=7.1 exits 1 rocmprobe check --device gfx950
}

test_json_and_markdown_have_each_requirement() {
  fake_machine 7.0.2 - gfx950
  exits 1 rocmprobe check --rocm 7.0 --rocm '<7' --hip 7 --format json
  expect_eq '[["ROCm 7.0",true],["ROCm <7",false],["HIP 7",null]] 2' \
    "$(jq -r '"\([.requirements[] | [.wanted, .holds]]) \([.findings[] | select(.level == "error")] | length)"' <<< "$out")"
  exits 1 rocmprobe check --rocm 7.0 --rocm '<7' --hip 7 --format markdown
  expect_has "$out" "check: failed" "| ok | ROCm 7.0 | 7.0.2" "| FAILED | ROCm &#60;7 |" "| UNKNOWN | HIP 7 | unknown |" "- fix:"
  expect_has "$err" "error: this needs ROCm <7"
}

test_devices() {
  fake_machine 6.4.3 6.4.43484 gfx942 gfx950 gfx1151
  while read -r wanted arguments; do
    # shellcheck disable=SC2086
    exits "$wanted" rocmprobe check $arguments
  done << 'END'
0 --device gfx942 --device gfx11-generic --fp8 fnuz --min-devices 2
0 --device gfx90a,gfx942:xnack- --device gfx115X-all
1 --device gfx942 --device gfx90a
1 --device gfx942:xnack+
1 --device gfx950
1 --fp8 ocp
1 --min-devices 3
1 --min-devices 3 --min-devices 1
2 --device MI300X
2 --device=
2 --fp8 e4m3
2 --min-devices -1
3 --device gfx942 --devices-from none
END
  fake_machine 10.1.0 7.16.26385 gfx1400
  exits 3 rocmprobe check --fp8 ocp
  fake_machine 10.1.0 7.16.26385
  exits 1 rocmprobe check --min-devices 1
}

test_torch() {
  mkdir -p site/torch
  printf "__version__ = '2.12.0+rocm7.11'\r\nhip: Optional[str] = '7.2.53150'\r\n" > site/torch/version.py
  fake_machine 7.11.0 7.2.53150
  succeeds rocmprobe check --torch site
  mkdir -p old/torch
  printf "__version__ = '2.7.0+rocm6.3'\nhip = '6.3.42131'\n" > old/torch/version.py
  exits 1 rocmprobe check --torch old --torch site
  fake_machine 7.2.4 7.2.53211
  exits 1 rocmprobe check --torch site
  expect_has "$err" "built for ROCm 7.11 and HIP 7.2" "ROCm 7.2.4"
  fake_machine - -
  exits 3 rocmprobe check --torch site
  printf "__version__ = '2.9.0+cpu'\nhip = None\n" > site/torch/version.py
  exits 1 rocmprobe check --torch site
  exits 2 rocmprobe check --torch machine
}

test_a_value_stays_text_in_dotenv_and_in_annotations() {
  fake_machine 6.4.3 6.4.43484
  export ROCM_PATH=$'/opt/100%0A\n::add-mask::x\nROCMPROBE_END\nPATH=/evil' GITHUB_ACTIONS=true
  mkdir -p "machine$(dirname "$ROCM_PATH")"
  mv machine/opt/rocm "machine$ROCM_PATH"
  rocmprobe env --format dotenv > github-env
  load_github_env github-env
  expect_eq "$ROCM_PATH" "$ROCM_ROOT"
  expect_lacks "$PATH" evil

  exits 1 rocmprobe targets gfx950
  expect_eq 1 "$(grep -c '^ *::' <<< "$err")"
  expect_has "$err" '::error title=rocmprobe target-unbuildable::gfx950 cannot' '%0A from: /opt/100%250A\n::add-mask::x'
  GITHUB_ACTIONS=false exits 1 rocmprobe targets gfx950
  expect_lacks "$err" ::error
}

test_a_pin_s_line_shows_the_version_that_was_read() {
  fake_machine 7.2.3 7.2.53211
  exits 1 rocmprobe check --rocm wheel-py3_10-rocm6_4 --rocm serve:v1-rocm723 --rocm '>=7'
  expect_has "$out" "FAILED ROCm 6.4 (wheel-py3_10-rocm6_4)" "ok ROCm 7.2.3 (serve:v1-rocm723)" "ok ROCm >=7 found"
}

test_a_feature_is_shown_and_one_that_is_not_stated_is_unknown() {
  fake_machine 7.0.2 7.0.51831 gfx90a
  exits 1 rocmprobe check --device gfx90a:xnack+
  expect_has "$err" "gfx90a:sramecc+:xnack-" HSA_XNACK
  echo gfx90a > list
  for id in gfx90a:{xnack+,xnack-,sramecc+}; do
    exits 3 rocmprobe check --device "$id" --devices-from list
  done
  exits 1 rocmprobe check --device gfx942:xnack- --devices-from list
  succeeds rocmprobe check --device gfx90a --devices-from list
}

run_test "$@"
