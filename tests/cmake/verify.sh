#!/usr/bin/env bash
# rocmprobe_verify, on real libraries.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/audit/samples.bash
source "$(dirname "$0")/../audit/samples.bash"

# A library linked from a ready-made object, so that the test decides what it holds.
verified_project() {
  need_program clang++-22
  fake_machine 7.0.2 7.0.51831
  cmake_project C << 'END'
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx942 gfx950)
add_library(k SHARED k.o)
add_library(my::k ALIAS k)
set_target_properties(k PROPERTIES LINKER_LANGUAGE C VERSION 1 LIBRARY_OUTPUT_DIRECTORY "out 100%41")
rocmprobe_verify(my::k ${MORE})
install(TARGETS k)
END
}

test_a_failure_fails_every_later_build_and_install() {
  verified_project
  hip k.o gfx942
  succeeds configure -DROCMPROBE_SYSROOT=machine
  unset ROCMPROBE_SYSROOT
  for _ in 1 2; do
    fails cmake --build build
    expect_has "$out$err" "has no code for gfx950" libk.so.1.rejected
  done
  fails cmake --install build --prefix installed
  [[ -e "build/out 100%41/libk.so.1.rejected" ]]

  hip k.o gfx942,gfx950 --offload-compress
  succeeds cmake --build build
  expect_has "$out" "holds gfx942 and gfx950"
  [[ ! -e "build/out 100%41/libk.so.1.rejected" ]]
  succeeds configure "-DMORE=EXPECT;gfx1100"
  fails cmake --build build
}

test_kernels_and_the_switch() {
  verified_project
  hip k.o gfx942,gfx950 -DFAULT
  succeeds configure -DMORE=KERNELS -DROCMPROBE_VERIFY=OFF
  expect_has "$out" "k is not audited"
  succeeds cmake --build build
  succeeds configure -DROCMPROBE_VERIFY=ON
  fails cmake --build build
  expect_has "$out$err" "scale<fnuz>"
  succeeds configure "-DMORE=KERNELS;ALLOW_KERNELS;scale<*>"
  succeeds cmake --build build
}

# Make takes a name with % for a pattern, and so links that file in every build.
settled_project() {
  verified_project
  sed -i 's/%41//' CMakeLists.txt
}

test_a_file_linked_while_audits_were_off_is_audited_once_they_are_on() {
  settled_project
  hip k.o gfx942
  for kind in SHARED STATIC; do
    sed -i -E "s/k (SHARED|STATIC)/k $kind/" CMakeLists.txt
    for configured in ON OFF; do
      rm -rf build
      ROCMPROBE_VERIFY=$configured succeeds configure
      ROCMPROBE_VERIFY=OFF succeeds cmake --build build
      expect_has "$out$err" "is not audited"
      ROCMPROBE_VERIFY=OFF succeeds cmake --build build
      expect_lacks "$out" Linking
      for _ in 1 2; do
        ROCMPROBE_VERIFY=ON fails cmake --build build
        expect_has "$out$err" "has no code for gfx950"
      done
    done
  done
}

test_an_upgrade_that_keeps_old_times_fails_even_a_finished_build() {
  settled_project
  hip k.o gfx942,gfx950
  succeeds configure
  succeeds cmake --build build
  succeeds cmake --build build
  expect_lacks "$out" Linking
  echo 7.2.4 > machine/opt/rocm/.info/version
  touch -d '-1 year' machine/opt/rocm/.info/version
  fails cmake --build build
  expect_has "$out$err" "was configured for ROCm 7.0.2 and HIP 7.0.51831, but /opt/rocm now has ROCm 7.2.4"
  succeeds configure
  succeeds cmake --build build
}

test_if_any_passes_only_a_file_with_no_gpu_code_and_a_filter_sets_what_is_expected() {
  verified_project
  cc -c -fPIC -x c /dev/stdin -o k.o <<< 'int host;'
  succeeds configure "-DMORE=IF_ANY;KERNELS;ALLOW_KERNELS;SAXPY"
  succeeds cmake --build build
  expect_has "$out" "holds no GPU code"
  hip k.o gfx942
  fails cmake --build build
  echo 'rocmprobe_filter(fnuz FP8 fnuz TARGETS my::k)' >> CMakeLists.txt
  succeeds configure
  succeeds cmake --build build
  expect_has "$out" "holds gfx942"
}

test_vendored_it_reads_compressed_code() {
  verified_project
  hip k.o gfx942,gfx950 --offload-compress
  succeeds configure -DROCmProbe_DIR="$ROCMPROBE_SOURCE/cmake" -DMORE=KERNELS
  succeeds cmake --build build
  expect_has "$out" "building its helper, rocmprobe-audit" "holds gfx942 and gfx950"
  succeeds ldd build/CMakeFiles/rocmprobe-helper/*/rocmprobe-audit
  expect_has "$out" libc.so
  expect_lacks "$out" libz
}

test_error_texts() {
  fake_machine 7.0.2 7.0.51831
  while IFS='|' read -r commands words; do
    printf 'find_package(ROCmProbe REQUIRED)\nadd_library(k k.c)\n%b\n' "$commands" | cmake_project C
    fails configure
    expect_has "$err" "$words" "fix: "
  done << 'END'
rocmprobe_verify(absent)|'absent' is no target
rocmprobe_verify(k)|there is nothing to expect
rocmprobe_verify(k EXPECT MI300X)|write gfx942 for it
rocmprobe_verify(k EXPECT gfx942 KERNEL)|unknown keyword 'KERNEL'
add_library(o OBJECT k.c)\nrocmprobe_verify(o EXPECT gfx942)|this build does not link o
END
}

run_test "$@"
