#!/usr/bin/env bash
# Each way in which ROCm is packaged: its root, versions, compiler and device libraries.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

put_hip_header() {
  put "$1/include/hip/hip_version.h" "$(printf '#define HIP_VERSION_%s\n' "MAJOR $2" "MINOR $3" "PATCH $4")"
}

# expect_install ROOT ROCM HIP COMPILER DEVICE_LIBRARIES: the last two are made here, and there is no warning.
expect_install() {
  put_program "$4"
  put "$5/oclc_isa_version_90a.bc"
  expect_eq "$1 $2 $3 $4" "$(values ROCM_ROOT ROCM_VERSION HIP_VERSION HIP_COMPILER_PATH)"
  expect_eq "" "$(problems)"
  succeeds rocmprobe targets gfx90a --optional gfx908
  expect_has "$err" "gfx908 is not built" "from: $5"
}

test_amd_packages_up_to_7_2() {
  fake_machine - -
  local root=/opt/rocm-6.4.3
  put $root/.info/version '6.4.3-128\n'
  put_hip_header $root 6 4 43484
  put_link opt/rocm /etc/alternatives/rocm
  put_link etc/alternatives/rocm $root
  put opt/rocm-6.2.0/.info/version 6.2.0-66
  expect_install $root 6.4.3 6.4.43484 $root/lib/llvm/bin/clang++ $root/amdgcn/bitcode
  rm -r machine$root/amdgcn
  expect_install $root 6.4.3 6.4.43484 $root/lib/llvm/bin/clang++ $root/lib/llvm/lib/clang/19/lib/amdgcn/bitcode
}

test_amd_packages_of_rocm_5() {
  fake_machine - -
  local root=/opt/rocm-5.4.3
  put $root/.info/version-dev '5.4.3-121\n'
  put $root/bin/.hipVersion 'HIP_VERSION_MAJOR=5\nHIP_VERSION_MINOR=4\nHIP_VERSION_PATCH=22804\n'
  expect_install $root 5.4.3 5.4.22804 $root/llvm/bin/clang++ $root/amdgcn/bitcode
}

test_amd_packages_with_core_folders() {
  fake_machine - -
  local root=/opt/rocm/core-10.1
  put $root/.info/version 10.1.0
  put_hip_header $root 7 16 26385
  put opt/rocm/core-asan-10.1/.info/version 10.1.0
  put_link opt/rocm/core-10 core-10.1
  expect_install $root 10.1.0 7.16.26385 $root/lib/llvm/bin/clang++ $root/lib/llvm/amdgcn/bitcode
  put opt/rocm/core-7.13/.info/version 7.13.0
  exits 3 rocmprobe get ROCM_VERSION
  expect_has "$err" /opt/rocm/core-7.13 $root ROCM_PATH
  put_link opt/rocm/include core-10.1/include
  expect_eq $root "$(values ROCM_ROOT)"
  put_link opt/rocm/core core-7.13
  expect_eq /opt/rocm/core-7.13 "$(values ROCM_ROOT)"
}

test_a_tarball_on_path() {
  fake_machine 6.4.3 6.4.43484
  local root=/home/me/therock
  put $root/.info/version 7.12.0
  put_hip_header $root 7 12 60610
  put_program $root/bin/hipcc
  PATH=$root/bin:$PATH expect_install $root 7.12.0 7.12.60610 $root/lib/llvm/bin/clang++ $root/lib/llvm/amdgcn/bitcode
}

test_the_pip_sdk() {
  fake_machine 6.4.3 6.4.43484
  local site=/venv/lib/python3.12/site-packages
  local core=$site/_rocm_sdk_core devel=$site/_rocm_sdk_devel
  put_hip_header $core 7 2 53150
  put $site/rocm_sdk_core-7.11.0a20251211.dist-info/RECORD
  put_link venv/lib64 lib
  export VIRTUAL_ENV=/venv
  expect_install $core 7.11.0 7.2.53150 $core/lib/llvm/bin/clang++ $core/lib/llvm/amdgcn/bitcode
  expect_has "$(rocmprobe)" "building needs rocm[devel]"

  put $site/rocm_sdk_devel/_devel.tar
  mkdir machine$devel
  expect_eq pip-devel-packed "$(problems)"
  expect_has "$(rocmprobe)" "rocm-sdk init"

  put_hip_header $devel 7 2 53150
  expect_install $devel 7.11.0 7.2.53150 $devel/lib/llvm/bin/clang++ $devel/lib/llvm/amdgcn/bitcode
  unset VIRTUAL_ENV
  put_program venv/bin/rocm-sdk
  expect_eq $devel "$(PATH=/venv/bin:$PATH values ROCM_ROOT)"
}

test_debian_uses_the_clang_that_hipcc_names() {
  fake_machine - -
  put_hip_header usr 5 2 21153
  put_program usr/bin/hipcc
  # shellcheck disable=SC2016
  put usr/bin/hipcc.pl '$HIPCC="$HIP_CLANG_PATH/clang++-15";'
  put_program usr/bin/clang++-22
  expect_install /usr 5.2.3 5.2.21153 /usr/bin/clang++-15 /usr/lib/x86_64-linux-gnu/amdgcn/bitcode
}

test_newer_debian_keeps_the_libraries_with_clang() {
  fake_machine - -
  put_hip_header usr 6 4 43484
  put_program usr/bin/hipcc '\x7fELF\0\0lib/llvm-21/bin\0'
  put_program usr/lib/llvm-22/bin/clang++
  put usr/lib/llvm-22/lib/clang/22/amdgcn/bitcode/oclc_isa_version_908.bc
  expect_install /usr 6.4.2 6.4.43484 /usr/lib/llvm-21/bin/clang++ /usr/lib/llvm-21/lib/clang/21/amdgcn/bitcode
}

test_fedora() {
  fake_machine - -
  put usr/lib64/librocm-core.so.1.0.60303
  put usr/lib64/libamdhip64.so.6.3.42134
  put_program usr/bin/clang++
  expect_install /usr 6.3.3 6.3.42134 /usr/lib64/rocm/llvm/bin/clang++ /usr/lib64/rocm/llvm/lib/clang/18/amdgcn/bitcode
}

test_arch() {
  fake_machine 7.1.1 7.1.52802
  expect_install /opt/rocm 7.1.1 7.1.52802 /opt/rocm/lib/llvm/bin/clang++ /opt/rocm/amdgcn/bitcode
}

test_gentoo() {
  fake_machine - -
  put usr/lib64/cmake/rocm-core/rocm-core-config-version.cmake 'set(PACKAGE_VERSION "6.4.1")'
  put_hip_header usr 6 4 43483
  put_program usr/lib/llvm/9/bin/clang++
  expect_install /usr 6.4.1 6.4.43483 /usr/lib/llvm/20/bin/clang++ /usr/lib/amdgcn/bitcode
}

test_conda() {
  fake_machine 7.2.4 7.2.53211
  put env/lib/libamdhip64.so.6.0.32831-d62f6a1
  CONDA_PREFIX=/env expect_install /env 6.0.2 6.0.32831 /env/bin/clang++ /env/lib/amdgcn/bitcode
}

test_the_hip_folder_of_rocm_5_stands_for_the_install_above_it() {
  fake_machine 5.1.3 -
  put opt/rocm/hip/bin/.hipVersion 'HIP_VERSION_MAJOR=5\nHIP_VERSION_MINOR=1\nHIP_VERSION_PATCH=20532\n'
  put_program opt/rocm/hip/bin/hipcc
  for setting in HIP_PATH=/opt/rocm/hip ROCM_PATH=/opt/rocm "PATH=/opt/rocm/hip/bin:$PATH"; do
    export "${setting?}"
    expect_install /opt/rocm 5.1.3 5.1.20532 /opt/rocm/llvm/bin/clang++ /opt/rocm/amdgcn/bitcode
  done
}

test_debian_s_device_libraries_serve_a_clang_of_another_version() {
  fake_machine - -
  put_hip_header usr 7 2 53211
  put usr/.info/version 7.2.4
  put_link usr/lib/clang/23/lib ../../llvm-23/lib/clang/23/lib
  export HIPCXX=/usr/lib/llvm-23/bin/clang++
  expect_install /usr 7.2.4 7.2.53211 $HIPCXX /usr/lib/llvm-22/lib/clang/22/amdgcn/bitcode
  put new/oclc_isa_version_908.bc
  HIPFLAGS="--rocm-device-lib-path=/old --rocm-device-lib-path=/new" exits 1 rocmprobe targets gfx90a
  expect_has "$err" "from: /new"
}

test_spack() {
  fake_machine - -
  put spack/core/.info/version 7.2.4
  put_hip_header spack/hip 7 2 53211
  export CMAKE_PREFIX_PATH=/spack/zlib:/spack/core:/spack/other:/spack/hip:/spack/llvm
  expect_install /spack/core 7.2.4 7.2.53211 /spack/llvm/bin/clang++ /spack/llvm/amdgcn/bitcode
  put spack/other/.info/version 6.4.3
  put_hip_header spack/other 6 4 43484
  expect_eq "7.2.53211 install-passed-over" "$(values HIP_VERSION) $(problems)"
}

test_nix() {
  fake_machine - -
  put nix/store/a-clr/.info/version 6.3.3
  put_hip_header nix/store/a-clr 6 3 42134
  export ROCM_PATH=/nix/store/a-clr HIP_CLANG_PATH=/nix/store/b-clang/bin DEVICE_LIB_PATH=/nix/store/c-libs/amdgcn/bitcode
  expect_install $ROCM_PATH 6.3.3 6.3.42134 $HIP_CLANG_PATH/clang++ $DEVICE_LIB_PATH
}

run_test "$@"
