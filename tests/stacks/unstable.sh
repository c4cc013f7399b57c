#!/usr/bin/env bash
# Inside Debian unstable, whose compiler and device libraries can build gfx950 whether or not its HIP can drive one.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/stacks/chroots.bash
source "$(dirname "$0")/chroots.bash"

test_a_real_compile_confirms_gfx950() {
  succeeds rocmprobe targets gfx90a,gfx942,gfx950 --compile --assume-hip 7.0
  expect_eq 'gfx90a;gfx942;gfx950' "$out"
}

test_the_example_holds_gfx950_when_gated_as_hip_7() {
  build_kernels -DROCMPROBE_ASSUME_HIP=7.0
  expect_eq 'gfx90a gfx942 gfx950' "$archs"
}

test_the_example_says_why_hip_6_4_leaves_gfx950_out() {
  local hip assume=()
  hip=$(packaged_hip_version)
  # Once Debian has a HIP that drives gfx950, the old one can only be assumed.
  if dpkg --compare-versions "$hip" ge 6.5; then
    hip=6.4.43484
    assume=("-DROCMPROBE_ASSUME_HIP=$hip")
  fi
  build_kernels "${assume[@]}"
  expect_eq 'gfx90a gfx942' "$archs"
  expect_has "$log" 'gfx950 is not built' "$hip"
}

run_test "$@"
