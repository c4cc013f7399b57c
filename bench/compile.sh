#!/usr/bin/env bash
# Confirming 8 targets with the real compiler, in Debian unstable, against rocm-cmake.
# shellcheck source=bench/measure.bash
source "$(dirname "$0")/measure.bash"

test_bench() {
  local targets="gfx906;gfx908;gfx90a;gfx942;gfx950;gfx1030;gfx1100;gfx1201"
  cmake_project CXX << END
find_package(ROCmCMakeBuildTools REQUIRED)
include(ROCMCheckTargetIds)
if(CHECK)
  rocm_check_target_ids(supported TARGETS $targets)
  file(WRITE answer "\${supported}")
endif()
END
  # The peer caches its answers, so it starts each time from a tree that has only found its compiler.
  in_chroot unstable "CXX=hipcc cmake -B build > log 2>&1 && cp -a build fresh"
  echo "rocmprobe targets '$targets' --assume-hip 7.0 --compile" > ours
  echo "rm -rf build && cp -a fresh build && cmake -B build -DCHECK=ON > log 2>&1" > peer
  expect_eq "$(in_chroot unstable "bash peer && cat answer")" "$(in_chroot unstable "bash ours")"
  export -f in_chroot
  export _tests_dir
  race "targets --compile against rocm-cmake" 2 "bash -c 'in_chroot unstable \"bash ours\"'" "bash -c 'in_chroot unstable \"bash peer\"'" 3
}

run_test "$@"
