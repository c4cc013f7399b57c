#!/usr/bin/env bash
# One value, against the tools that builds ask for it today.
# shellcheck source=bench/measure.bash
source "$(dirname "$0")/measure.bash"

test_bench() {
  time_commands 200 /bin/true
  printf '%-44s %9.2f ms\n' "an empty process" "${medians[0]}"

  expect_eq "$(hipconfig --version | cut -d- -f1)" "$(rocmprobe get HIP_VERSION)"
  race "get HIP_VERSION against hipconfig" 100 "rocmprobe get HIP_VERSION" "hipconfig --version" 40

  # shellcheck disable=SC2046
  "$ROCMPROBE_SOURCE/tests/driver/make-topology" topology $(printf 'gfx90a %.0s' {1..8})
  export FAKEKFD_TOPOLOGY=$PWD/topology LD_PRELOAD=$FAKEKFD_LIBRARY
  expect_eq "$(amdgpu-arch-22 | cut -d: -f1 | uniq -c | xargs)" "$(rocmprobe get DEVICE_COUNT) $(rocmprobe get DEVICE_ARCHS)"
  race "get DEVICE_ARCHS against amdgpu-arch" 300 "rocmprobe get DEVICE_ARCHS" amdgpu-arch-22 10
}

run_test "$@"
