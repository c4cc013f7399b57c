#!/usr/bin/env bash
# rocmprobe_check.
# shellcheck source=tests/cmake/cases.bash
source "$(dirname "$0")/cases.bash"

# also with: cmake321 cmake44
test_it_stops_or_answers_but_cannot_tell_always_stops() {
  fake_machine 10.1.0 - gfx950
  copy_project check
  gives "TRUE FALSE" "-DASK=ROCM;10.1" -DROCMPROBE_STRICT=ON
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

run_test "$@"
