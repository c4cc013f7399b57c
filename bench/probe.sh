#!/usr/bin/env bash
# One value: against an empty process, and against the tool that builds ask for it today.
# shellcheck source=bench/measure.bash
source "$(dirname "$0")/measure.bash"

# overhead TITLE AT_MOST COMMAND: it may take AT_MOST times as long as an empty process in the same environment.
overhead() {
  time_commands 500 "$3" /bin/true
  printf '%-44s %9.2f ms   empty %8.2f ms   %7.2f times as long (target %s)\n' "$1" "${medians[@]}" \
    "$(ratio "${medians[@]}")" "$2"
  require "${medians[0]} / ${medians[1]} <= $2" "$1"
}

test_bench() {
  local with_options="rocmprobe get HIP_VERSION --no-runtime --timeout 5 --sep ,"
  expect_eq "$(hipconfig --version | cut -d- -f1)" "$(rocmprobe get HIP_VERSION)"
  expect_eq "$(rocmprobe get HIP_VERSION)" "$($with_options)"
  overhead "get HIP_VERSION" 4 "rocmprobe get HIP_VERSION"
  overhead "get HIP_VERSION, with options" 4 "$with_options"
  race "get HIP_VERSION against hipconfig" 100 "rocmprobe get HIP_VERSION" "hipconfig --version" 30

  # shellcheck disable=SC2046
  "$ROCMPROBE_SOURCE/tests/driver/make-topology" topology $(printf 'gfx90a %.0s' {1..8})
  export FAKEKFD_TOPOLOGY=$PWD/topology LD_PRELOAD=$FAKEKFD_LIBRARY
  expect_eq "8 gfx90a" "$(rocmprobe get DEVICE_COUNT) $(rocmprobe get DEVICE_ARCHS)"
  overhead "get DEVICE_ARCHS, 8 GPUs" 5 "rocmprobe get DEVICE_ARCHS"
}

run_test "$@"
