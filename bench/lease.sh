#!/usr/bin/env bash
# What a lease that need not wait adds to a command, on the simulated driver and this machine's HIP.
# shellcheck source=bench/measure.bash
source "$(dirname "$0")/measure.bash"

# added TITLE LEASED PLAIN
added() {
  time_commands 100 "$2" "$3"
  printf '%-44s %9.1f ms   (target 50)\n' "$1" "$(jq -n "${medians[0]} - ${medians[1]}")"
  require "${medians[0]} - ${medians[1]} <= 50" "$1"
}

test_bench() {
  local driver=$ROCMPROBE_SOURCE/tests/driver holders=() n
  "$driver/make-topology" alike gfx90a{,,,,,,,}
  "$driver/make-topology" mixed gfx90a{,,,,,,} gfx1030
  cmake_project NONE << 'END'
find_package(ROCmProbe REQUIRED)
enable_testing()
rocmprobe_add_test(NAME leased COMMAND /bin/true GPUS 2)
add_test(NAME plain COMMAND /bin/true)
END
  succeeds configure

  export FAKEKFD_TOPOLOGY=$PWD/alike LD_PRELOAD=$FAKEKFD_LIBRARY
  expect_eq 0,1 "$(rocmprobe lease --gpus 2 -- printenv HIP_VISIBLE_DEVICES)"
  expect_eq leased:Passed "$(ctest --test-dir build -R leased | ctest_results)"
  added "lease, 8 GPUs" "rocmprobe lease --gpus 2 -- /bin/true" /bin/true
  added "a test with GPUS, 8 GPUs" "ctest --test-dir build -R leased" "ctest --test-dir build -R plain"

  FAKEKFD_TOPOLOGY=$PWD/mixed
  for ((n = 0; n < 7; n++)); do
    rocmprobe lease -- sh -c "touch held$n; exec sleep 60" &
    holders+=($!)
    until [[ -e held$n ]]; do sleep 0.01; done
  done
  expect_eq 7 "$(rocmprobe lease -- printenv HIP_VISIBLE_DEVICES)"
  added "lease, 8 GPUs of two kinds, 7 of them held" "rocmprobe lease -- /bin/true" /bin/true
  kill "${holders[@]}"
}

run_test "$@"
