#!/usr/bin/env bash
# rocmprobe targets: who chooses the targets, and what happens to one that cannot be built.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

source_and_archs() {
  rocmprobe targets --format json "$@" | jq -r '.values | .TARGET_SOURCE + " " + (.TARGET_ARCHS | join(","))'
}

test_the_request_is_the_first_that_exists() {
  fake_machine 7.0.2 7.0.51831 gfx1100
  expect_eq "native gfx1100" "$(source_and_archs)"
  expect_eq "default gfx942,gfx950" "$(source_and_archs --default gfx942 --optional gfx950)"
  export PYTORCH_ROCM_ARCH=gfx1030
  succeeds source_and_archs --default gfx942 --optional gfx950
  expect_eq "PYTORCH_ROCM_ARCH gfx1030" "$out"
  succeeds rocmprobe targets --default gfx942 --optional gfx950
  expect_has "$err" "note: " "gfx942 and gfx950 are not built"
  GPU_TARGETS=gfx90a succeeds source_and_archs
  expect_eq "GPU_TARGETS gfx90a" "$out"
  expect_has "$err" warning GPU_TARGETS PYTORCH_ROCM_ARCH
  succeeds source_and_archs gfx908
  expect_eq "list gfx908" "$out"
  expect_has "$err" "warning: the environment's PYTORCH_ROCM_ARCH asks for gfx1030"
}

test_settings_that_agree_are_no_warning() {
  fake_machine 7.0.2 -
  GPU_TARGETS="gfx942;gfx950" PYTORCH_ROCM_ARCH="GFX950 gfx942" AMDGPU_TARGETS="" succeeds rocmprobe targets --strict
  expect_eq "gfx942;gfx950" "$out"
}

test_a_named_target_fails_and_an_optional_one_is_dropped() {
  fake_machine 6.4.3 6.4.43484
  exits 1 rocmprobe targets gfx942,gfx950
  expect_eq "" "$out"
  exits 1 rocmprobe targets --default gfx950 --optional gfx942
  GPU_TARGETS=gfx950 exits 1 rocmprobe targets --optional gfx950,gfx942
  exits 1 rocmprobe targets gfx942 --optional gfx950 --strict
  succeeds rocmprobe targets dcgpu-all --format dotenv
  expect_has "$out" "TARGET_ARCHS=gfx908;gfx90a;gfx942" "TARGET_ARCHS_DROPPED=gfx950;gfx1250"
  expect_has "$err" "gfx950 is not built" "gfx1250 is not built"
  exits 1 rocmprobe targets --optional gfx950
  expect_has "$err" "no target is left"
}

test_an_allowed_drop_passes_strict_mode() {
  fake_machine 6.4.3 6.4.43484 gfx942
  ROCMPROBE_ALLOW_DROP=gfx1250 succeeds rocmprobe targets gfx942 --optional gfx950,gfx1250 --allow-drop gfx950 --strict
  expect_eq gfx942 "$out"
  expect_has "$err" "note: gfx950 is not built" "note: gfx1250 is not built"
  succeeds rocmprobe targets gfx90a --optional gfx942 --supported gfx90a --allow-drop native --strict
  expect_has "$err" "note: gfx942 is not built"
  succeeds rocmprobe targets gfx90a --optional native --supported gfx90a --allow-drop gfx942 --strict
  expect_has "$err" "note: gfx942 is not built"
}

test_a_project_names_its_own_setting() {
  fake_machine 7.2.4 7.2.53211
  GPU_ARCHS=gfx1100 succeeds source_and_archs --default gfx942 --setting GPU_ARCHS --strict
  expect_eq "GPU_ARCHS gfx1100" "$out"
}

test_there_is_no_fallback_architecture() {
  fake_machine 7.0.2 -
  exits 1 rocmprobe targets
  expect_has "$err" GPU_TARGETS
  exits 1 rocmprobe targets gfx942,native
  succeeds rocmprobe targets gfx942 --optional native
  expect_has "$err" warning native
  exits 3 rocmprobe targets --devices-from none
}

test_min_replaces_the_floor_and_names_its_version() {
  fake_machine 7.0.0 6.5.50421
  succeeds rocmprobe targets gfx950 --min gfx950=rocm7.0
  exits 1 rocmprobe targets gfx950 --min gfx950=hip7.0
  exits 2 rocmprobe targets gfx950 --min gfx950=7.0
  succeeds rocmprobe targets gfx942 --min gfx924=rocm9.0,gfx950=rocm9.0 --strict
  expect_has "$err" "note: the minimum version for gfx924 is not used"
  expect_lacks "$err" "floor for gfx950"
  fake_machine - 6.4.43484
  succeeds rocmprobe targets gfx950 --min gfx950=hip6.4
  exits 3 rocmprobe targets gfx950 --min gfx950=rocm6.4.3
  expect_has "$err" "nothing states the patch"
}

test_supported_goes_by_processor() {
  fake_machine 7.2.4 - gfx1036 gfx90a
  succeeds rocmprobe targets gfx90a:xnack+ --supported gfx90a
  exits 1 rocmprobe targets gfx942 --supported gfx90a
  succeeds rocmprobe targets --supported gfx90a
  expect_eq gfx90a "$out"
  expect_has "$err" "gfx1036 is not built"
}

test_an_empty_list_is_bad_usage() {
  fake_machine 7.2.4 - gfx942
  exits 2 rocmprobe targets ""
  for option in --default --optional --supported --min --allow-drop --setting; do
    exits 2 rocmprobe targets gfx942 "$option" ""
    expect_has "$err" "$option"
    exits 2 rocmprobe targets "$option=" gfx942
  done
}

test_compiler_flags_are_a_list_too() {
  fake_machine 7.2.4 -
  expect_eq "gfx942;gfx950" "$(rocmprobe targets --offload-arch=gfx942 --offload-arch=gfx950)"
}

test_a_name_outside_the_table_is_left_to_the_compiler() {
  fake_machine 7.2.4 -
  exits 3 rocmprobe targets gfx801
  exits 3 rocmprobe targets gfx942 --compile
  need_program clang++-22
  succeeds rocmprobe targets gfx801 --compiler clang++-22 --compile
  exits 1 rocmprobe targets gfx1400 --compiler clang++-22
  expect_has "$err" "this clang does not know it"
  exits 1 rocmprobe targets gfx801:sramecc+ --compiler clang++-22
}

test_a_compiler_that_is_wrong_decides_nothing() {
  fake_machine 7.2.4 -
  exits 2 rocmprobe targets gfx942 --compiler ./absent
  exits 3 rocmprobe targets --optional gfx942,gfx950 --compiler /bin/true
  printf '#!/bin/sh\nexec sleep 60\n' > hangs
  chmod +x hangs
  exits 3 rocmprobe targets gfx942 --compiler ./hangs --timeout 0.2
  expect_has "$err" "no answer in 0.2 s"
}

test_a_wrong_root_is_an_error_even_for_an_ungated_target() {
  fake_machine 7.2.4 -
  ROCM_PATH=/opt/rocm-9 exits 3 rocmprobe targets gfx90a --assume-hip 7.0
  expect_has "$err" ROCM_PATH /opt/rocm-9
}

test_device_libraries_are_judged_in_a_sysroot() {
  fake_machine 7.2.4 -
  mkdir -p machine/opt/rocm/amdgcn/bitcode
  touch machine/opt/rocm/amdgcn/bitcode/oclc_isa_version_{942,11-generic}.bc
  succeeds rocmprobe targets gfx942,gfx11-generic --optional gfx950
  expect_eq "gfx942;gfx11-generic" "$out"
  expect_has "$err" "oclc_isa_version_950.bc, is missing"
}

test_debian_12_s_compiler_has_the_last_word() {
  need_debian_12_hip
  succeeds rocmprobe targets gfx90a:xnack+,gfx1030 --optional gfx950,gfx1100 --assume-hip 7.0 --compile
  expect_eq "gfx90a:xnack+;gfx1030" "$out"
  expect_has "$err" "gfx950 is not built: this clang does not know it" "gfx1100 is not built: its device library"
  expect_eq gfx90a "$(rocmprobe targets gfx90a --compiler hipcc)"
  HIPFLAGS=--offload-arch=gfx90a succeeds rocmprobe targets gfx90a:xnack+
  mkdir empty "also empty"
  HIPFLAGS="-O2 '--rocm-device-lib-path=also empty'" exits 1 rocmprobe targets gfx90a
  HIP_DEVICE_LIB_PATH=empty exits 1 rocmprobe targets gfx90a
  expect_has "$err" "device library"
}

test_only_a_real_compile_finds_damaged_device_libraries() {
  need_debian_12_hip
  cp -rL /usr/lib/*/amdgcn/bitcode libraries
  echo damaged > libraries/ocml.bc
  export HIP_DEVICE_LIB_PATH=$PWD/libraries
  succeeds rocmprobe targets gfx90a
  exits 1 rocmprobe targets gfx90a --compile
  expect_has "$err" "fails on a test kernel" ocml.bc
}

# All but the first compile skip some of the C++ library. That must neither hide a fault nor make one up.
test_a_real_compile_gives_each_target_the_same_answer_in_any_place() {
  need_debian_12_hip
  mkdir -p shadow/hip
  cat > shadow/hip/hip_runtime.h << 'END'
#include_next <hip/hip_runtime.h>
#ifdef __gfx908__
#error not on gfx908
#endif
#ifdef __gfx90a__
static_assert(sizeof(std::stringstream) > 0, "comes with what clang includes unasked");
#endif
END
  export HIPFLAGS=-I$PWD/shadow
  succeeds rocmprobe targets gfx906 --optional gfx908,gfx90a --compile
  expect_eq "gfx906;gfx90a" "$out"
  expect_has "$err" "gfx908 is not built" "not on gfx908"

  echo "#error a broken library" > shadow/sstream
  exits 1 rocmprobe targets --optional gfx906,gfx1030 --compile
  expect_has "$err" "gfx906 is not built" "gfx1030 is not built"
}

test_all_unsupported_settings_and_the_user_s_own_floor() {
  fake_machine 6.4.3 6.4.43484
  GPU_TARGETS=all succeeds rocmprobe targets --supported gfx90a,gfx950 --default gfx942
  expect_eq gfx90a "$out"
  expect_has "$err" "warning: gfx950 is not built"
  GPU_TARGETS=all succeeds rocmprobe targets gfx90a --optional gfx942 --strict
  expect_eq "gfx90a;gfx942" "$out"
  GPU_TARGETS=all exits 2 rocmprobe targets
  export PYTORCH_ROCM_ARCH="gfx900;gfx942"
  exits 1 rocmprobe targets --supported gfx942
  succeeds rocmprobe targets --supported gfx942 --drop-unsupported
  expect_eq gfx942 "$out"
  expect_has "$err" "warning: gfx900 is not built"
  unset PYTORCH_ROCM_ARCH
  ROCMPROBE_MIN=gfx950=hip6.4 succeeds rocmprobe targets gfx950 --min gfx950=rocm7.0
  ROCMPROBE_MIN=gfx950=hip6.4 exits 1 rocmprobe targets gfx950,gfx942 --min gfx942=rocm7.0
  ROCMPROBE_MIN=6.4 exits 2 rocmprobe targets gfx942
  expect_has "$err" "is not a minimum version for ROCMPROBE_MIN"
}

test_what_hip_7_2_cannot_drive_is_dropped_whichever_version_is_known() {
  local rocm hip kept
  while read -r rocm hip kept; do
    fake_machine "$rocm" "$hip"
    succeeds rocmprobe targets gfx950 --optional gfx1170,gfx1250,gfx1250-strict,gfx13-generic
    expect_eq "$kept" "$out"
  done << 'END'
7.2.4  7.2.53211  gfx950
7.0.0  6.5.50421  gfx950
6.5.0  -          gfx950
7.11.0 -          gfx950
7.13.0 7.13.99004 gfx950;gfx1170;gfx13-generic
10.0.0 -          gfx950;gfx1170;gfx1250;gfx13-generic
10.1.0 7.16.26385 gfx950;gfx1170;gfx1250;gfx1250-strict;gfx13-generic
END
}

test_another_tool_s_variable_is_no_request_and_is_not_passed_over() {
  fake_machine 7.2.4 7.2.53211 gfx950
  for name in GPU_ARCHS HCC_AMDGPU_TARGET TF_ROCM_AMDGPU_TARGETS; do
    succeeds env $name=gfx942,gfx908 rocmprobe targets --default gfx942
    expect_eq gfx942 "$out"
    expect_has "$err" "$name names gfx908, which is not built"
  done
  GPU_ARCHS=native exits 1 rocmprobe targets gfx942 --strict
  expect_has "$err" "GPU_ARCHS names gfx950"
  for value in gfx942:xnack- gfx1101 '70;80' ALL ''; do
    GPU_ARCHS=$value succeeds rocmprobe targets gfx942,gfx11-generic --strict
  done
}

test_the_bitcode_folder_is_the_one_in_the_compile_flags() {
  need_hip
  succeeds rocmprobe get HIP_BITCODE_DIR
  [[ -f $out/ocml.bc ]] || fail "$out has no ocml.bc"
  expect_has "$(GPU_TARGETS=gfx90a rocmprobe get TARGET_COMPILE_FLAGS)" "--rocm-device-lib-path=$out "
  HIP_DEVICE_LIB_PATH=$PWD/absent exits 3 rocmprobe get HIP_BITCODE_DIR
}

test_a_folder_of_device_libraries_that_is_not_there_is_named() {
  need_debian_12_hip
  HIP_DEVICE_LIB_PATH=$PWD/absent exits 1 rocmprobe targets gfx90a
  expect_has "$err" "$PWD/absent, does not exist"
}

run_test "$@"
