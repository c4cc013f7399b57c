#!/usr/bin/env bash
# The order of the search for the install, and the sources of its versions.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

test_each_step_beats_those_after_it() {
  fake_machine - -
  put_program path/bin/hipconfig
  put_program cxx/lib/llvm/bin/clang++
  local root
  export HOME=/home/me
  # From the weakest to the strongest: each install, and the setting that leads to it.
  while read -r root setting; do
    put "$root/.info/version" 7.0.2
    [[ -z $setting ]] || export "${setting?}"
    expect_eq "$root" "$(rocmprobe get ROCM_ROOT)"
  done << END
/usr/lib64/rocm/rocm-7.0
/home/me/.local/lib/python3.13/site-packages/_rocm_sdk_core
/usr/local/rocm
/usr
/usr/local
/opt/rocm-7.0.2
/opt/rocm
/path PATH=/path/bin:$PATH
/conda CONDA_PREFIX=/conda
/venv/lib/python3.13/site-packages/_rocm_sdk_core VIRTUAL_ENV=/venv
/cxx HIPCXX=/cxx/lib/llvm/bin/clang++
/prefix CMAKE_PREFIX_PATH=/none:/prefix/lib/cmake
/hip HIP_PATH=/hip
/home ROCM_HOME=/home
/rocm ROCM_PATH=/rocm/
END
  expect_eq /usr "$(rocmprobe get ROCM_ROOT --root /usr)"
}

test_a_wrong_setting_ends_the_search_and_names_the_install_near_it() {
  fake_machine 7.0.2 7.0.51831
  for name in ROCM_PATH ROCM_HOME HIP_PATH; do
    exits 3 env $name=/opt/rocm/include BUILD_ROCM_VERSION=7.0 rocmprobe get ROCM_VERSION
    expect_has "$err" "$name is '/opt/rocm/include'" "set $name to /opt/rocm"
  done
  expect_eq install-invalid "$(ROCM_PATH=/absent problems)"
}

test_a_setting_may_name_the_python_environment_that_holds_the_sdk() {
  fake_machine 6.4.3 -
  put venv/lib/python3.12/site-packages/_rocm_sdk_core/.info/version 7.14.0
  expect_eq 7.14.0 "$(ROCM_HOME=/venv rocmprobe get ROCM_VERSION)"
}

test_a_second_setting_that_names_another_install_is_a_warning() {
  fake_machine 7.0.2 7.0.51831
  put old/.info/version 6.4.3
  put_program old/lib/llvm/bin/clang++
  put old/lib/cmake/hip/hip-config.cmake
  put venv/lib/python3.12/site-packages/_rocm_sdk_core/.info/version 6.4.3
  export ROCM_PATH=/opt/rocm
  for setting in {ROCM_HOME,HIP_PATH,hip_ROOT,HIP_ROOT_DIR}=/old hip_DIR=/old/lib/cmake/hip VIRTUAL_ENV=/venv \
    HIP_CLANG_PATH=/old/lib/llvm/bin CMAKE_PREFIX_PATH=/opt/rocm:/old {HIPCXX,CMAKE_CXX_COMPILER}=/old/lib/llvm/bin/clang++; do
    succeeds env "$setting" rocmprobe get ROCM_VERSION
    expect_eq 7.0.2 "$out"
    expect_has "$err" "warning: ${setting%%=*}" "to ROCm 6.4.3 in /" "but /opt/rocm is used"
  done
  expect_eq install-passed-over "$(ROCM_HOME=/old HIP_PATH=/old CMAKE_PREFIX_PATH=/old problems)"
  local bitcode=/old/lib/llvm/lib/clang/19/lib/amdgcn/bitcode
  put "${bitcode#/}/ocml.bc"
  put opt/rocm/amdgcn/bitcode/ocml.bc
  for setting in HIPFLAGS=--{rocm,hip}-path=/old HIPFLAGS=--{rocm,hip}-device-lib-path=$bitcode {HIP_,}DEVICE_LIB_PATH=$bitcode; do
    succeeds env "$setting" rocmprobe get ROCM_VERSION
    expect_has "$err" "to ROCm 6.4.3 in /old, but /opt/rocm is used"
  done
  expect_eq "" "$(HIP_DEVICE_LIB_PATH=/opt/rocm/amdgcn/bitcode problems)"
  HIPCXX=/old/lib/llvm/bin/clang++ succeeds rocmprobe get ROCM_VERSION --compiler none
  expect_has "$err" "HIPCXX (/old/lib/llvm/bin/clang++) leads"
}

test_a_later_core_inside_an_earlier_install_is_a_warning() {
  fake_machine 7.2.0 -
  put opt/rocm/core-7.12/.info/version 7.12.0
  expect_eq "7.12.0 install-passed-over" "$(values ROCM_VERSION) $(problems)"
}

test_parts_of_two_releases_are_not_taken_for_one_split_install() {
  fake_machine - 6.3.42134
  put core/.info/version 7.2.4
  export ROCM_PATH=/opt/rocm CMAKE_PREFIX_PATH=/core
  expect_eq "6.3.2 install-passed-over" "$(values ROCM_VERSION) $(problems)"
  put core/.info/version 6.3.3
  expect_eq "6.3.3 " "$(values ROCM_VERSION) $(problems)"
}

test_a_second_setting_that_names_no_install_is_a_warning() {
  fake_machine 7.0.2 7.0.51831
  for name in ROCM_HOME HIP_PATH hip_ROOT; do
    succeeds env ROCM_PATH=/opt/rocm $name=/opt/rocm/hip rocmprobe get ROCM_VERSION
    expect_has "$err" "$name is '/opt/rocm/hip', which does not exist"
  done
  expect_eq install-invalid "$(CMAKE_PREFIX_PATH=/opt/rocm/hip:/opt/rocm-7.1.0 problems)"
}

test_settings_that_agree_are_no_warning() {
  fake_machine 7.0.2 7.0.51831
  put_link opt/current rocm
  put nix/rocm-core/.info/version 7.0.2
  put usr/share/hip/version 'HIP_VERSION_MAJOR=5\nHIP_VERSION_MINOR=7\nHIP_VERSION_PATCH=31921\n'
  put_program usr/bin/clang++
  export ROCM_PATH=/opt/rocm ROCM_HOME=/opt/current/ HIP_PATH=/opt/rocm CMAKE_PREFIX_PATH=/none:/usr:/nix/rocm-core \
    HIPCXX=/usr/bin/clang++ VIRTUAL_ENV=/none
  expect_eq "" "$(problems)"
  ROCM_PATH=/usr succeeds rocmprobe get HIP_VERSION --root /opt/rocm --strict
}

test_a_pytorch_wheel_s_own_rocm_is_shown_and_is_no_install() {
  fake_machine - -
  local torch=venv/lib/python3.12/site-packages/torch
  put $torch/version.py "__version__ = '2.9.0+rocm6.4'\nhip: Optional[str] = '6.4.43484-123eb5128'\n"
  export VIRTUAL_ENV=/venv
  expect_lacks "$(rocmprobe)" 6.4.43484 # one that was built against an install
  put $torch/lib/libamdhip64.so
  expect_has "$(rocmprobe)" "torch 2.9.0+rocm6.4 brings its own ROCm 6.4 and HIP 6.4.43484"
  exits 3 rocmprobe get HIP_VERSION
  expect_has "$err" "its own ROCm cannot build anything"
  ROCM_PATH=/$torch exits 3 rocmprobe get HIP_VERSION
  expect_has "$err" "PyTorch's own folder"
  put opt/rocm/.info/version 7.0.2
  expect_eq "7.0.2 " "$(values ROCM_VERSION) $(problems)"
  expect_has "$(rocmprobe)" 6.4.43484
}

test_the_current_folder_is_never_searched() {
  fake_machine 7.0.2 7.0.51831
  put_program opt/rocm/bin/hipcc
  unset ROCMPROBE_SYSROOT
  cd machine/opt/rocm/bin
  PATH=.::$PATH CMAKE_PREFIX_PATH=:: CONDA_PREFIX=.. run rocmprobe get ROCM_ROOT
  [[ $status == [03] ]] || fail "exit $status"
  expect_lacks "$out" machine
  expect_eq "${PWD%/bin}" "$(PATH=$PWD:$PATH rocmprobe get ROCM_ROOT)"
}

test_no_link_leads_out_of_a_sysroot() {
  fake_machine - -
  mkdir -p outside/.info
  echo 7.0.2 > outside/.info/version
  put_link opt/rocm "$PWD/outside"
  put_link opt/rocm-7 ../../outside
  put_link usr usr
  exits 3 rocmprobe get ROCM_VERSION
}

test_another_install_s_hipcc_is_a_warning() {
  fake_machine 7.0.2 7.0.51831
  put usr/share/hip/version 'HIP_VERSION_MAJOR=5\nHIP_VERSION_MINOR=7\nHIP_VERSION_PATCH=31921\n'
  put_program usr/bin/hipcc
  expect_eq foreign-hipcc "$(problems)"
  put venv/lib/python3.12/site-packages/_rocm_sdk_core/.info/version 7.14.0
  expect_eq "foreign-hipcc install-passed-over" "$(ROCM_PATH=/opt/rocm VIRTUAL_ENV=/venv problems)"
  put_program opt/rocm/bin/hipcc
  expect_eq "" "$(PATH=/opt/rocm/bin:$PATH problems)"
}

# expect_sources_in_order KEY: standard input has a line "PATH VERSION TEXT" for each source, from worst to best.
expect_sources_in_order() {
  fake_machine - -
  while read -r path version text; do
    put "opt/rocm/$path" "$text"
    expect_eq "$version /opt/rocm/$path" "$(values "$1" "$1_SOURCE")"
    expect_eq "" "$(problems)"
  done
}

test_every_source_of_the_rocm_version() {
  expect_sources_in_order ROCM_VERSION << 'END'
lib/librocm-core.so.1.0.70201 7.2.1
lib/cmake/rocm-core/rocm-core-config-version.cmake 7.2.2 set(PACKAGE_VERSION "7.2.2")
.info/version-dev 7.2.3 7.2.3-41
.info/version 7.2.4 7.2.4.1
include/rocm_version.h 7.2.5 #define ROCM_VERSION_MAJOR 7\n#define ROCM_VERSION_MINOR 2\n#define ROCM_VERSION_PATCH 5
include/rocm-core/rocm_version.h 7.2.6 #define ROCM_VERSION_MAJOR\t7\n# define ROCM_VERSION_MINOR (2)\n#define ROCM_VERSION_PATCH   6 // six
END
}

test_every_source_of_the_hip_version() {
  expect_sources_in_order HIP_VERSION << 'END'
lib/cmake/hip/hip-config-version.cmake 6.2.1 set(PACKAGE_VERSION "6.2.1")
lib/libamdhip64.so.6.2.2-abc 6.2.2
bin/.hipVersion 6.2.3 HIP_VERSION_MAJOR=6\nHIP_VERSION_MINOR=2\nHIP_VERSION_PATCH=3
share/hip/version 6.2.4 # a comment\nHIP_PACKAGING_VERSION_PATCH=9\nHIP_VERSION_MAJOR=6\nHIP_VERSION_MINOR=2\nHIP_VERSION_PATCH=4
include/hip/hip_version.h 6.2.5 /* #define HIP_VERSION_MAJOR 1 */\n#define HIP_VERSION_MAJOR 6\n#define HIP_VERSION_MINOR 2\n#define HIP_VERSION_PATCH 5
END
}

test_amd_s_library_name_ends_in_rocm_s_version() {
  fake_machine - -
  put opt/rocm/lib/libamdhip64.so.6.2.60204
  expect_eq "6.2.0 6.2.4" "$(values HIP_VERSION ROCM_VERSION)"
}

test_a_source_that_does_not_parse_is_a_warning_and_the_next_is_used() {
  fake_machine 7.0.2 -
  local header=opt/rocm/include/rocm-core/rocm_version.h
  for text in "" '#define ROCM_VERSION_MAJOR 7\n' '#define ROCM_VERSION_MAJOR @MAJOR@\n#define ROCM_VERSION_MINOR 0\n'; do
    put $header "$text"
    succeeds rocmprobe get ROCM_VERSION
    expect_eq 7.0.2 "$out"
    expect_has "$err" warning $header
  done
  truncate -s 2M machine/$header
  succeeds rocmprobe get ROCM_VERSION
  expect_has "$err" "limit of 1 MiB"
  put $header '#define ROCM_VERSION_MAJOR 7\n#define ROCM_VERSION_MINOR 0\n#define ROCM_VERSION_PATCH 2\n'
  put opt/rocm/include/rocm_version.h '#include "rocm-core/rocm_version.h"\n'
  expect_eq "" "$(problems)"
}

test_sources_that_disagree_are_both_named() {
  fake_machine 7.0.2 7.0.51831
  put opt/rocm/lib/libamdhip64.so.6.4.43484
  succeeds rocmprobe get HIP_VERSION
  expect_eq 7.0.51831 "$out"
  expect_has "$err" hip_version.h libamdhip64.so.6.4.43484
  succeeds rocmprobe get ROCM_VERSION --strict
}

test_an_older_runtime_beside_the_linked_one_is_no_conflict() {
  fake_machine 7.0.2 -
  put opt/rocm/lib/libamdhip64.so.5.7.31921
  put opt/rocm/lib/libamdhip64.so.7.0.51831
  put_link opt/rocm/lib/libamdhip64.so.7 libamdhip64.so.7.0.51831
  put_link opt/rocm/lib/libamdhip64.so libamdhip64.so.7
  expect_eq "7.0.51831 /opt/rocm/lib/libamdhip64.so.7.0.51831" "$(values HIP_VERSION HIP_VERSION_SOURCE)"
  expect_eq "" "$(problems)"
}

test_inference_uses_the_hip_that_was_found() {
  fake_machine - 6.1.40093
  expect_eq "6.1.2 inferred 7.0.0" "$(ROCMPROBE_ASSUME_HIP=7.0 values ROCM_VERSION ROCM_VERSION_SOURCE HIP_VERSION)"
  fake_machine - -
  exits 3 rocmprobe get ROCM_VERSION --assume-hip 6.4.43484
}

test_build_rocm_version_is_a_last_resort_and_otherwise_a_claim() {
  fake_machine - 7.2.53150
  export BUILD_ROCM_VERSION=7.11
  expect_eq "7.11.0 BUILD_ROCM_VERSION" "$(values ROCM_VERSION ROCM_VERSION_SOURCE)"
  fake_machine 7.1.1 7.1.52802
  expect_eq "7.1.1 version-claim-false" "$(values ROCM_VERSION) $(problems)"
  expect_eq "" "$(BUILD_ROCM_VERSION=7.1 problems)"
  expect_eq version-claim-malformed "$(BUILD_ROCM_VERSION=latest problems)"
}

run_test "$@"
