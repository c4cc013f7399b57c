#!/usr/bin/env bash
# A build tree that an earlier release configured keeps its targets, its install and its remembered settings.
# shellcheck source=tests/cmake/cases.bash
source "$(dirname "$0")/cases.bash"

# keeps CACHE ARCHS: configures twice, from that file of caches/ and with nothing in the environment.
keeps() {
  on_rocm_7 old_tree
  unset ROCMPROBE_SYSROOT
  mv machine/opt/rocm "machine/opt/100%41 mine"
  put other/share/hip/version 'HIP_VERSION_MAJOR=6\nHIP_VERSION_MINOR=4\n'
  mkdir -p "build/CMakeFiles/$(cmake --version | sed -n '1s/.* //p')/CompilerIdHIP"
  cp "caches/$1.txt" build/CMakeCache.txt
  for _ in 1 2; do gives "$2 in /opt/100%41 mine"; done
  expect_eq "" "$(grep -E '^[A-Z_]*GPU[A-Z_]*:STRING=$|^ROCmProbe_(HISTORY|GUESS)' build/CMakeCache.txt || true)"
}

# expect_settings_are_kept RELEASE
expect_settings_are_kept() {
  keeps "$1/environment" "gfx950;gfx1201"
  keeps "$1/setting" gfx1030
  keeps "$1/language_setting" gfx1030
  keeps "$1/guess" "gfx942;gfx950"
  expect_has "$out" "gfx906 is CMake's own guess"
}

# also with: cmake321 cmake44
test_of_release_1_0() {
  expect_settings_are_kept 1.0
}

# expect_writers_are_kept RELEASE: also where only the history, which 1.0 did not keep, says who wrote an entry.
expect_writers_are_kept() {
  expect_settings_are_kept "$1"
  keeps "$1/setting_like_a_guess" gfx1030
  keeps "$1/dependency" "gfx942;gfx950"
}

# also with: cmake321 cmake44
test_of_release_1_1() {
  expect_writers_are_kept 1.1
}

# also with: cmake321 cmake44
test_of_release_1_2() {
  expect_writers_are_kept 1.2
}

run_test "$@"
