#!/usr/bin/env bash
# An install that is not where it was made: moved, or unpacked from a package. vendored.sh has the source as a way in.
# shellcheck source=tests/cmake/cases.bash
source "$(dirname "$0")/cases.bash"

expect_the_example_builds() {
  need_hip
  succeeds configure -S "$ROCMPROBE_SOURCE/examples/kernels" -DGPU_TARGETS=gfx90a "$@"
  succeeds cmake --build build
  expect_eq gfx90a "$(archs_in build/libkernels.so)"
}

# also with: ninja
test_an_install_that_was_moved_to_a_path_with_spaces() {
  hide_the_install
  cp -r "$ROCMPROBE_PREFIX" "moved to here"
  expect_the_example_builds -DCMAKE_PREFIX_PATH="$PWD/moved to here"
  grep -q "^ROCmProbe_DIR:PATH=$PWD/moved to here/" build/CMakeCache.txt
  rm -r "moved to here/libexec"
  fails cmake build
  expect_has "$err" "rocmprobe-cmake is missing" "fix: install rocmprobe again"
}

test_the_cpack_packages() {
  need_program dpkg-shlibdeps
  hide_the_install
  succeeds cpack --config "$ROCMPROBE_BUILD/CPackConfig.cmake" -B packages
  mkdir from-tgz
  tar -xf packages/rocmprobe-*.tar.gz -C from-tgz --strip-components=1
  dpkg-deb -x packages/rocmprobe_*.deb from-deb
  expect_has "$(dpkg-deb -f packages/rocmprobe_*.deb Depends)" libc6
  for prefix in from-tgz from-deb/usr; do
    rm -rf build
    succeeds $prefix/bin/rocmprobe --version
    expect_the_example_builds -DCMAKE_PREFIX_PATH="$PWD/$prefix"
  done
}

run_test "$@"
