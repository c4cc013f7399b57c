#!/usr/bin/env bash
# rocmprobe_verify, on real libraries.
# shellcheck source=tests/cmake/cases.bash
source "$(dirname "$0")/cases.bash"
# shellcheck source=tests/audit/samples.bash
source "$(dirname "$0")/../audit/samples.bash"

# A folder whose name looks encoded. Make takes it for a pattern, and so links its files in every build.
odd_folder="-DFOLDER=out 100%41"

verified_project() {
  need_program clang++-22
  on_rocm_7 verified
}

# also with: ninja cmake321.ninja cmake44
test_a_failure_fails_every_later_build_and_install() {
  verified_project
  hip k.o gfx942
  succeeds configure "$odd_folder" -DROCMPROBE_SYSROOT=machine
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

# also with: ninja
test_kernels_and_the_switch() {
  verified_project
  hip k.o gfx942,gfx950 -DFAULT
  succeeds configure "$odd_folder" -DMORE=KERNELS -DROCMPROBE_VERIFY=OFF
  expect_has "$out" "k is not audited"
  succeeds cmake --build build
  succeeds configure -DROCMPROBE_VERIFY=ON
  fails cmake --build build
  expect_has "$out$err" "scale<fnuz>"
  succeeds configure "-DMORE=KERNELS;ALLOW_KERNELS;scale<*>"
  succeeds cmake --build build
}

# also with: cmake321.ninja cmake44.ninja
test_a_file_linked_while_audits_were_off_is_audited_once_they_are_on() {
  verified_project
  hip k.o gfx942
  for kind in SHARED STATIC; do
    for configured in ON OFF; do
      rm -rf build
      ROCMPROBE_VERIFY=$configured succeeds configure -DKIND=$kind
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

# also with: ninja cmake321 cmake44.ninja
test_an_upgrade_that_keeps_old_times_fails_even_a_finished_build() {
  verified_project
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

# also with: cmake321 cmake44.ninja
test_if_any_passes_only_a_file_with_no_gpu_code_and_a_filter_sets_what_is_expected() {
  verified_project
  cc -c -fPIC host.c -o k.o
  succeeds configure "$odd_folder" "-DMORE=IF_ANY;KERNELS;ALLOW_KERNELS;SAXPY"
  succeeds cmake --build build
  expect_has "$out" "holds no GPU code"
  hip k.o gfx942
  fails cmake --build build
  succeeds configure -DNARROW=ON
  succeeds cmake --build build
  expect_has "$out" "holds gfx942"
}

run_test "$@"
