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
    expect_has "$out$err" "has no code for gfx950" libk.so.1.rejected "rocmprobe_targets() chose gfx950"
  done
  fails cmake --install build --prefix installed
  [[ -e "build/out 100%41/libk.so.1.rejected" ]]

  hip k.o gfx942,gfx950 --offload-compress
  succeeds cmake --build build
  expect_has "$out" "holds gfx942 and gfx950"
  [[ ! -e "build/out 100%41/libk.so.1.rejected" ]]
  succeeds configure "-DMORE=EXPECT;gfx1100"
  fails cmake --build build
  expect_has "$out$err" "rebuild with GPU_TARGETS='gfx942;gfx950;gfx1100'"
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

test_unasked_a_missing_kernel_is_a_warning() {
  verified_project
  hip k.o gfx942,gfx950 -DFAULT
  succeeds configure
  succeeds cmake --build build
  expect_has "$err" "warning: " "scale<fnuz>"
  succeeds configure -DROCMPROBE_STRICT=ON
  fails cmake --build build
  expect_has "$err" "scale<fnuz>" "strict mode is on" libk.so.1.rejected
  succeeds configure "-DMORE=ALLOW_KERNELS;scale<*>"
  succeeds cmake --build build
  expect_eq "" "$err"
}

test_unasked_kernels_that_cannot_be_read_draw_nothing() {
  local object
  verified_project
  hip unlinked.o gfx942,gfx950 -fgpu-rdc --no-offload-new-driver
  hip damaged.o gfx942,gfx950
  # In each code object, the table of symbols gets the type of plain data.
  perl -0777 -pi -e 's/\x0b(\0\0\0\x02\0{7})/\x01$1/g' damaged.o
  for object in unlinked.o damaged.o; do
    cp $object k.o
    succeeds configure -DKIND=STATIC -DROCMPROBE_STRICT=ON -DMORE=
    succeeds cmake --build build
    expect_has "$out" "holds gfx942 and gfx950"
    expect_eq "" "$err"
    succeeds configure -DMORE=KERNELS
    fails cmake --build build
  done
}

# stopped_project KIND [CMAKE ARGS...]
stopped_project() {
  need_program clang++-22
  on_rocm_7 stopped_build
  hip good.o gfx942,gfx950
  hip bad.o gfx942
  cp good.o k.o
  succeeds configure -DKIND="$1" "${@:2}"
}

# stop_build SIGNAL OBJECT [BUILD ARGS...]: links the object, and stops the build before its audit.
stop_build() {
  cp "$2" k.o
  # shellcheck disable=SC2016
  STOP_SIGNAL=$1 run setsid --fork --wait bash -c 'BUILD_GROUP=$$ exec cmake --build build "$@"' - "${@:3}"
  ((status != 0)) || fail "the build was not stopped"
  expect_lacks "$out$err" holds
}

expect_nothing_to_do() {
  succeeds cmake --build build "$@"
  expect_lacks "$out" Linking holds
}

# also with: ninja cmake321 cmake321.ninja cmake44 cmake44.ninja
test_a_killed_build_keeps_no_unaudited_file() {
  local kind signal
  for kind in PROGRAM SHARED MODULE STATIC; do
    stopped_project $kind
    for signal in KILL INT TERM; do
      stop_build $signal bad.o
      [[ $signal != KILL || -e build/k.bin ]]
      fails cmake --build build
      expect_has "$out$err" "has no code for gfx950"
      [[ ! -e build/k.bin ]]

      stop_build $signal good.o
      succeeds cmake --build build
      expect_has "$out" "holds gfx942 and gfx950"
      expect_nothing_to_do
    done
  done
}

# also with: ninja
test_a_file_that_crashes_the_audit_is_not_kept_and_blocks_no_later_build() {
  need_program strace
  stopped_project SHARED
  cp bad.o k.o
  for _ in 1 2; do
    # Only the audit reads the file with this call.
    fails strace -f -o trace -P "$PWD/build/k.bin" -e inject=pread64:signal=KILL cmake --build build
    expect_has "$(< trace)" "killed by SIGKILL"
  done
  fails cmake --build build
  expect_has "$out$err" Linking "has no code for gfx950"

  cp good.o k.o
  for _ in 1 2; do
    fails strace -f -o trace -P "$PWD/build/k.bin" -e inject=pread64:signal=KILL cmake --build build
  done
  succeeds cmake --build build
  expect_has "${out%%holds*}" Linking
}

# also with: ninja
test_a_file_that_was_fixed_after_a_kill_is_linked_again() {
  stopped_project SHARED
  stop_build KILL bad.o
  cp good.o k.o
  succeeds cmake --build build
  expect_eq "gfx942 gfx950" "$(archs_in build/k.bin)"
  expect_nothing_to_do
}

# also with: ninja cmake321 cmake44.ninja
test_an_install_after_a_kill_audits_first() {
  local component
  stopped_project SHARED
  expect_result Runtime
  for component in "" --component=Runtime; do
    stop_build KILL bad.o
    # shellcheck disable=SC2086
    fails cmake --install build --prefix installed ${component/=/ }
    expect_has "$err" "has no code for gfx950"
    [[ ! -e installed/k.bin ]]
  done
  stop_build KILL good.o
  succeeds cmake --install build --prefix installed
  expect_has "$out" "holds gfx942 and gfx950"
  succeeds cmake --install build --prefix installed
  expect_lacks "$out" holds
}

# also with: cmake321 cmake44
test_each_configuration_has_its_own_pending_audits() {
  local kind
  for kind in SHARED STATIC; do
    stopped_project $kind -G "Ninja Multi-Config" -DCMAKE_CROSS_CONFIGS=all
    stop_build KILL bad.o --config Debug
    cp good.o k.o
    succeeds cmake --build build --config Release
    succeeds cmake --install build --config Release --prefix installed
    expect_nothing_to_do --config Release
    fails cmake --install build --config debug --prefix installed
    expect_has "$err" "Debug/k.bin has no code for gfx950"

    cp bad.o k.o
    ROCMPROBE_VERIFY=OFF succeeds cmake --build build --config Release --target k:Debug
    fails cmake --build build --config Release --target k:Debug
    expect_has "$out" "Debug/k.bin has no code for gfx950"
  done
}

# Make cannot build in such a folder even without rocmprobe.
# also with: cmake321 cmake44
test_paths_may_have_odd_characters() {
  local odd="a #1, [b] %41 \$c & (é)'"
  mkdir "$odd"
  cp -r "$ROCMPROBE_PREFIX" "$odd/prefix"
  cd "$odd"
  stopped_project SHARED -G Ninja -DROCmProbe_DIR="$PWD/prefix/share/cmake/rocmprobe"
  cp bad.o k.o
  ROCMPROBE_VERIFY=OFF succeeds cmake --build build
  fails cmake --build build
  expect_has "$out" "$odd/build/k.bin has no code for gfx950"
  stop_build KILL bad.o
  fails cmake --install build --prefix installed
  expect_has "$err" "has no code for gfx950"
  cp good.o k.o
  succeeds cmake --build build
  expect_nothing_to_do
  succeeds cmake --install build --prefix installed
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
