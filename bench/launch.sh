#!/usr/bin/env bash
# `check --launch` on one GPU and on eight, on two cores, the simulated driver and this machine's HIP.
# shellcheck source=bench/measure.bash
source "$(dirname "$0")/measure.bash"

driver=$ROCMPROBE_SOURCE/tests/driver

# launch_on TOPOLOGY: the command.
launch_on() {
  echo "taskset -c $two_cores $driver/with-fake-gpus $1 rocmprobe check --launch"
}

eight_against_one() {
  local processor
  time_commands 9 "$(launch_on one)" "$(launch_on eight)"
  mapfile -t processor < <(jq -s 'map([.results[] | .user + .system]) | transpose[] | add / length * 1000' times.*.json)
  printf '%-44s %9.0f ms   processor %6.0f ms\n' "check --launch, 1 GPU" "${medians[0]}" "${processor[0]}"
  printf '%-44s %9.0f ms   processor %6.0f ms   %5.2f times as long (target 4.5)\n' "check --launch, 8 GPUs" \
    "${medians[1]}" "${processor[1]}" "$(ratio "${medians[1]}" "${medians[0]}")"
  require "${medians[1]} / ${medians[0]} <= 4.5" "check --launch, 8 GPUs"
}

test_bench() {
  local node start
  "$driver/make-topology" one gfx90a
  "$driver/make-topology" eight gfx90a{,,,,,,,}
  cp -r eight hung
  for node in hung/nodes/[1-8]; do echo 1 > "$node/kernels_hang"; done

  start=$(date +%s%3N)
  # shellcheck disable=SC2046
  exits 1 $(launch_on hung) --timeout 10
  require_time "check --launch --timeout 10, 8 hung GPUs" $(($(date +%s%3N) - start)) 15000
  expect_eq 8 "$(grep -c 'found a hang' <<< "$out")"

  # shellcheck disable=SC2046
  FAKEKFD_LOG=$PWD/log succeeds $(launch_on eight)
  expect_eq 8 "$(grep -o '^dispatch node=[0-9]*' log | sort -u | wc -l)"
  eight_against_one
}

run_test "$@"
