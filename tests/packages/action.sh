#!/usr/bin/env bash
# The Action with each real package and with none, and the workflow that builds the packages.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/action/job.bash
source "$(dirname "$0")/../action/job.bash"

# expect_the_job_gets_rocmprobe PACKAGE
expect_the_job_gets_rocmprobe() {
  fake_machine 7.0.2 7.0.51831 gfx950
  cmake_project NONE <<< $'find_package(ROCmProbe REQUIRED)\nrocmprobe_targets()'
  rm -rf build
  THEN='cmake -B build' succeeds action package="$1" rocm=7.0 device=gfx950
  expect_has "$out" "building for gfx950"
}

test_from_each_package() {
  for kind in tar.gz whl deb; do expect_the_job_gets_rocmprobe "$ROCMPROBE_SOURCE/build/dist/*.$kind"; done
}

# Optimising would only make the test slow.
test_from_its_own_checkout() {
  CMAKE_BUILD_TYPE=None CMAKE_CXX_COMPILER_LAUNCHER=$ROCMPROBE_SOURCE/tests/compile-once \
    expect_the_job_gets_rocmprobe ""
}

# The packages are there already, so `./dev package` is a stand-in.
test_the_workflow_for_a_tag() {
  local version
  version=$(rocmprobe --version)
  mkdir build
  ln -s "$ROCMPROBE_SOURCE"/{action.yml,examples,packaging,scripts} .
  printf '#!/bin/sh\nln -sfn "%s/build/dist" build/dist\n' "$ROCMPROBE_SOURCE" > dev
  chmod +x dev
  GITHUB_REF_NAME=v${version#* } succeeds run_job "$ROCMPROBE_SOURCE/.github/workflows/package.yml"
  GITHUB_REF_NAME=v0.9 exits 1 run_job "$ROCMPROBE_SOURCE/.github/workflows/package.yml"
  expect_has "$out" "< rocmprobe 0.9"
}

run_test "$@"
