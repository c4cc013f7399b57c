#!/usr/bin/env bash
# What could not be read is never taken for absent.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/audit/linked.bash
source "$(dirname "$0")/../audit/linked.bash"

# as_user COMMAND...: bound by permissions, even if this is root.
as_user() {
  if ((EUID == 0)); then setpriv --bounding-set=-dac_override,-dac_read_search "$@"; else "$@"; fi
}

# closed PATH COMMAND...: run COMMAND while nobody may open that path of ./machine.
closed() {
  chmod 0 "machine/$1"
  run as_user "${@:2}"
  chmod 755 "machine/$1"
}

# A machine with a second answer behind every first one.
machine_with_fallbacks() {
  fake_machine 7.0.2 7.0.51831 gfx950 gfx90a
  mv machine/opt/rocm machine/opt/rocm-7.0.2
  put_link opt/rocm rocm-7.0.2
  put opt/rocm/.info/version-dev 7.0.1
  put opt/rocm/share/hip/version 'HIP_VERSION_MAJOR=7\nHIP_VERSION_MINOR=0\nHIP_VERSION_PATCH=1\n'
  put_program opt/rocm/lib/llvm/bin/clang++
  put_program opt/rocm/bin/amdclang++
  put opt/rocm/amdgcn/bitcode/oclc_isa_version_950.bc
  put usr/share/hip/version 'HIP_VERSION_MAJOR=5\nHIP_VERSION_MINOR=7\nHIP_VERSION_PATCH=31921\n'
  put sys/module/amdgpu/parameters/noretry 0
}

test_a_closed_install_is_named_once_with_the_reason() {
  machine_with_fallbacks
  rm machine/opt/rocm
  closed opt/rocm-7.0.2 rocmprobe get HIP_VERSION
  expect_eq 5.7.31921 "$out"
  expect_eq 1 "$(grep -c '^warning' <<< "$err")"
  expect_has "$err" "/opt/rocm-7.0.2 cannot be read: Permission denied"
  ROCM_PATH=/opt/rocm-7.0.2 closed opt/rocm-7.0.2 rocmprobe get HIP_VERSION
  expect_eq 3 "$status"
  expect_has "$err" "ROCM_PATH" "Permission denied"
  expect_lacks "$err" "holds no"
}

test_a_closed_file_or_folder_of_the_install_is_named() {
  machine_with_fallbacks
  closed opt/rocm/include rocmprobe get HIP_VERSION
  expect_has "$out $err" 7.0.1 "include cannot be read: Permission denied"
  closed opt/rocm/.info/version rocmprobe get ROCM_VERSION
  expect_has "$out $err" 7.0.1 "Permission denied" "give this user access"
  closed opt/rocm/amdgcn/bitcode rocmprobe targets --optional gfx950
  expect_eq 3 "$status"
  expect_has "$err" "bitcode cannot be read: Permission denied"
  closed opt rocmprobe audit machine/opt/rocm
  expect_has "$err" "Permission denied"
}

test_a_link_that_leads_nowhere_is_named() {
  machine_with_fallbacks
  rm -r machine/opt/rocm-7.0.2 machine/sys/devices
  succeeds rocmprobe get HIP_VERSION
  expect_has "$err" "/opt/rocm is a link that leads nowhere"
  rm machine/dev/kfd
  exits 3 rocmprobe get DEVICE_COUNT
  expect_has "$err" "/sys/class/kfd/kfd is a link that leads nowhere"
}

test_a_link_that_leads_nowhere_is_named_outside_a_sysroot_too() {
  machine_with_fallbacks
  unset ROCMPROBE_SYSROOT
  export ROCM_PATH=$PWD/machine/opt/rocm
  for link in include/hip/hip_version.h include; do
    rm -r "${ROCM_PATH:?}/$link"
    ln -s gone "$ROCM_PATH/$link"
    succeeds rocmprobe get HIP_VERSION
    expect_has "$out $err" 7.0.1 "$link is a link that leads nowhere"
  done
  rm -r machine/opt/rocm-7.0.2
  for path in "$ROCM_PATH" "$ROCM_PATH/" machine/opt/rocm/core; do
    ROCM_PATH=$path exits 3 rocmprobe get HIP_VERSION
    expect_has "$err" "opt/rocm is a link that leads nowhere"
  done
}

test_a_dead_folder_on_a_search_path_is_no_warning_unless_it_is_named_for_rocm() {
  fake_machine - -
  put root/bin/tool
  put_link nix-profile gone
  put_link rocm-tools gone
  # Not the PATH of this test, which names rocmprobe and may lie in /root too.
  HOME=/root closed root env PATH=/root/bin:/nix-profile/bin:/usr/bin "$ROCMPROBE_PREFIX/bin/rocmprobe"
  expect_lacks "$out" "cannot be read" "leads nowhere"
  PATH=/rocm-tools/bin:$PATH succeeds rocmprobe
  expect_has "$out" "/rocm-tools is a link that leads nowhere"
}

# fail_each_call COMMAND...
fail_each_call() {
  need_program strace
  # LeakSanitizer does not work in a traced process.
  ASAN_OPTIONS=${ASAN_OPTIONS-}:detect_leaks=0 succeeds python3 "$ROCMPROBE_SOURCE/tests/cli/fail_each_call.py" "$@"
  echo "$out"
}

# The same machine as this one's files, with the simulated driver for its GPUs and a compiler that lists two.
live_machine() {
  machine_with_fallbacks
  unset ROCMPROBE_SYSROOT
  local root=$PWD/machine/opt/rocm-7.0.2
  put_program opt/rocm/bin/hipcc
  put_program opt/rocm/lib/llvm/bin/clang++ '#!/bin/sh\necho gfx950 gfx90a\n'
  cc -shared -fPIC -DVERSION=70051831 "$ROCMPROBE_SOURCE/tests/cli/fake_hip.c" -o "$root/lib/libamdhip64.so.7"
  "$ROCMPROBE_SOURCE/tests/driver/make-topology" topology gfx942
  export PATH=$root/bin:$ROCMPROBE_PREFIX/bin:/usr/bin:/bin HOME=$PWD
  gpus=(--env "FAKEKFD_TOPOLOGY=$PWD/topology" --env "LD_PRELOAD=$FAKEKFD_LIBRARY")
}

test_no_failed_call_changes_the_report_in_silence() {
  live_machine
  fail_each_call "${gpus[@]}" -- rocmprobe --format json
}

test_no_failed_call_changes_a_value_in_silence() {
  live_machine
  fail_each_call -- rocmprobe get ROCM_VERSION
  fail_each_call "${gpus[@]}" -- rocmprobe get DEVICE_COUNT
  fail_each_call -- rocmprobe get DEVICE_COUNT --devices-from topology
  rm machine/opt/rocm/.info/version*
  fail_each_call -- rocmprobe get ROCM_VERSION
}

test_no_failed_call_changes_the_targets_in_silence() {
  live_machine
  put opt/rocm/amdgcn/bitcode/oclc_isa_version_90a.bc
  fail_each_call --errors EIO -- rocmprobe targets gfx90a --optional gfx950
  rm machine/opt/rocm/amdgcn/bitcode/oclc_isa_version_950.bc
  fail_each_call --errors EACCES -- rocmprobe targets gfx950
}

test_no_failed_call_changes_a_check_in_silence() {
  live_machine
  fail_each_call "${gpus[@]}" -- rocmprobe check --rocm 7.0.1 --hip 7.0 --device gfx942
}

test_no_failed_call_changes_what_a_library_serves_in_silence() {
  need_program clang++-22
  live_machine
  local lib=machine/opt/rocm/lib
  rocblas $lib gfx90a,gfx942 gfx942
  gpu_library $lib/librocnew.so.1 gfx942,gfx950
  library $lib/libhipblas.so.3 $lib/librocblas.so.5 $lib/librocnew.so.1
  write_sample split $lib/librocnew.so.1 lib 'new_@GFXARCH@.kpack'
  write_sample kpack $lib/new_gfx942.kpack gfx942 lib#0
  put opt/rocm/lib/cmake/rocblas/rocblas-config-version.cmake 'set(PACKAGE_VERSION "5.0.2")'
  # The other tests fail the calls that find the install.
  fail_each_call --errors EIO --only rocm-7.0.2/lib/ -- rocmprobe libs --format json
}

test_no_failed_call_in_a_sysroot_changes_an_answer_in_silence() {
  machine_with_fallbacks
  export PATH=$ROCMPROBE_PREFIX/bin:/usr/bin:/bin
  fail_each_call --errors EIO -- rocmprobe check --hip 7.0 --min-devices 2 --device gfx90a:xnack+
}

run_test "$@"
