#!/usr/bin/env bash
# Settings from the environment, which a build tree remembers.
# shellcheck source=tests/cmake/cases.bash
source "$(dirname "$0")/cases.bash"

# Beside ROCm 7, an install in /opt/old that cannot build gfx950.
add_old_install() {
  put opt/old/.info/version '6.4.3\n'
  put opt/old/include/hip/hip_version.h \
    '#define HIP_VERSION_MAJOR 6\n#define HIP_VERSION_MINOR 0\n#define HIP_VERSION_PATCH 51831\n'
}

# also with: ninja cmake321 cmake321.ninja cmake44 cmake44.ninja
test_the_environment_survives_automatic_regeneration() {
  on_rocm_7 gate_source
  mv machine/opt/rocm machine/opt/elsewhere
  ROCM_PATH=/opt/elsewhere PYTORCH_ROCM_ARCH=gfx1201 succeeds configure -DEXPORT=ON
  unset ROCMPROBE_SYSROOT
  regenerate
  expect_result "PYTORCH_ROCM_ARCH gfx1201"
  expect_has "$out" "PYTORCH_ROCM_ARCH=gfx1201 is remembered"
  PYTORCH_ROCM_ARCH=gfx1100 gives "PYTORCH_ROCM_ARCH gfx1100"
  gives "default gfx942;gfx950" -U 'ROCmProbe_ENV_PYTORCH*'
}

# also with: ninja cmake321 cmake321.ninja cmake44 cmake44.ninja
test_a_setting_that_is_given_now_replaces_those_that_are_remembered() {
  on_rocm_7 gate
  GPU_TARGETS=gfx90a PYTORCH_ROCM_ARCH=gfx1100 gives gfx90a
  # The build tool still has the variable that the image sets.
  PYTORCH_ROCM_ARCH=gfx1100 regenerate
  expect_result gfx90a
  PYTORCH_ROCM_ARCH=gfx1100 gives gfx1100
  gives gfx1100 -DROCMPROBE_STRICT=ON
  gives gfx908 -DAMDGPU_TARGETS=gfx908
  gives gfx908

  rm -r build
  add_old_install
  ROCM_PATH=/opt/old gives gfx942
  HIP_PATH=/opt/rocm gives "gfx942;gfx950"
  gives "gfx942;gfx950"
}

# also with: cmake321.ninja cmake44
test_a_project_s_default_in_the_environment_never_replaces_what_is_remembered() {
  for find_first in OFF ON; do
    on_rocm_7 default_in_environment
    gives gfx908 -DFIND_FIRST=$find_first
    cp arch.edited.cmake arch.cmake
    gives gfx906
    PYTORCH_ROCM_ARCH="gfx90a;gfx1030" gives "gfx90a;gfx1030" -DROCMPROBE_STRICT=ON
    regenerate
    expect_result "gfx90a;gfx1030"
    gives "gfx90a;gfx1030"
  done
  gives gfx1100 --preset mine
  gives gfx1100

  on_rocm_7 default_rocm_path
  add_old_install
  ROCM_PATH=/opt/old gives gfx942
  gives gfx942
}

# also with: cmake321 cmake44
test_a_setting_that_the_project_replaces_is_named() {
  for find_first in OFF ON; do
    on_rocm_7 forced_environment
    PYTORCH_ROCM_ARCH=gfx908 gives gfx90a -DFIND_FIRST=$find_first
    expect_has "$err" "the environment's PYTORCH_ROCM_ARCH asks for gfx908, which is not built"
    cp arch.edited.cmake arch.cmake
    gives gfx906
  done
}

# also with: cmake321 cmake44
test_any_text_is_remembered() {
  on_rocm_7 gate
  for name in $'two\nlines' 'space ' '%41' "quote'"; do
    cp -r machine/opt/rocm "machine/opt/$name"
    ROCM_PATH="/opt/$name" GPU_TARGETS=$'\'gfx90a\r\ngfx1030\'' gives "gfx90a;gfx1030"
    gives "gfx90a;gfx1030"
    expect_eq "/opt/$name" "$(< build/root)"
  done
}

run_test "$@"
