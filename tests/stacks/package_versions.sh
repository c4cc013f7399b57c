#!/usr/bin/env bash
# On every real stack, ROCm's version is the one that the package manager gives.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# expect_rocm VERSION OPTIONS...
expect_rocm() {
  [[ $1 =~ ^[0-9]+\.[0-9]+\.[0-9]+ ]] || fail "the package's version is '$1'"
  local version=${BASH_REMATCH[0]}
  succeeds rocmprobe get ROCM_VERSION_ARR --sep . "${@:2}"
  expect_eq "$version" "$out"
  succeeds rocmprobe check --rocm "$version" --no-runtime "${@:2}"
}

# dpkg_version ROOT
dpkg_version() { dpkg-query --admindir "$1/var/lib/dpkg" -W -f '${source:Upstream-Version}' libamdhip64-dev; }

test_debian_12() {
  need_debian_12_hip
  expect_rocm "$(dpkg_version /)" --root /usr
}

test_the_debian_chroots() {
  local stack
  for stack in "$ROCM_STACKS"/{unstable,rocm7}; do
    expect_rocm "$(dpkg_version "$stack")" --sysroot "$stack"
  done
}

test_the_conda_environments() {
  local stack
  for stack in "$ROCM_STACKS"/{hip60,hip61,hip63,core70,core72}; do
    expect_rocm "$(jq -r 'select(.name == "hip-runtime-amd" or .name == "rocm-core").version' \
      "$stack"/conda-meta/*.json)" --root "$stack"
  done
}

run_test "$@"
