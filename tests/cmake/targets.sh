#!/usr/bin/env bash
# rocmprobe_targets, without a compiler.
# shellcheck source=tests/cmake/cases.bash
source "$(dirname "$0")/cases.bash"

# also with: cmake321 cmake44
test_cmake_variables_come_before_the_environment() {
  on_rocm_7 gate_source
  CMAKE_HIP_ARCHITECTURES=gfx908 gives "AMDGPU_TARGETS gfx90a" -DAMDGPU_TARGETS=gfx90a
  expect_has "$err" "AMDGPU_TARGETS says gfx90a, which is used, and the environment's CMAKE_HIP_ARCHITECTURES says gfx908"
}

# also with: cmake321 cmake44
test_a_subproject_inherits_and_drops_with_a_warning() {
  on_rocm_7 subproject
  gives "GPU_TARGETS gfx1100;gfx950" -DGPU_TARGETS=gfx1100,GFX950
  expect_eq "GPU_TARGETS gfx950 gfx1100" "$(< build/sub/result)"
  expect_has "$err" "gfx1100 is not built: this project supports only gfx90a and gfx950"
  fails configure -DGPU_TARGETS=gfx1100
  expect_has "$err" "no target is left"
}

# also with: cmake321 cmake44
test_narrowing_after_the_gate_is_a_warning_unless_a_filter_did_it() {
  on_rocm_7 narrowed
  succeeds configure
  expect_has "$err" "CMake Warning" "so gfx950 may not be built"
  succeeds configure -DBY_FILTER=ON
  expect_eq "" "$err"
}

# also with: cmake321 cmake44
test_a_subproject_leaves_its_parent_s_defaults_alone() {
  on_rocm_7 parent_default
  gives gfx90a
}

# also with: cmake321 cmake44
test_a_list_with_backslashes_and_another_tool_s_variable() {
  fake_machine 7.2.4 7.2.53211
  copy_project other_tool_variable
  GPU_TARGETS='gfx90a\;AMD_GFX950' gives "gfx90a;gfx950" -DGPU_ARCHS='gfx950;gfx908'
  expect_has "$err" "GPU_ARCHS names gfx908, which is not built"
  expect_lacks "$err" HCC_AMDGPU_TARGET
  gives "gfx950;gfx908" -DGPU_TARGETS='gfx950\;gfx908' -DROCMPROBE_STRICT=OFF
  expect_lacks "$err" GPU_ARCHS
}

test_all_off_drop_unsupported_and_the_user_s_floor() {
  fake_machine 6.4.3 6.4.43484
  copy_project gate_with_floor
  while IFS='|' read -r archs more settings; do
    rm -rf build
    # shellcheck disable=SC2086
    gives "$archs" "-DMORE=${more// /;}" $settings
  done << 'END'
gfx90a;gfx942||-DGPU_TARGETS=all
gfx90a;gfx1100|SUPPORTED gfx90a gfx90a:xnack+ gfx950 gfx1100|-DCMAKE_HIP_ARCHITECTURES=ALL
gfx1030||-DCMAKE_HIP_ARCHITECTURES=OFF -DGPU_TARGETS=gfx1030
gfx942|SUPPORTED gfx90a gfx942 DROP_UNSUPPORTED|-DGPU_TARGETS=gfx900,gfx942
gfx950||-DGPU_TARGETS=gfx950 -DROCMPROBE_MIN=gfx950=hip6.4
END
  # Only the user's targets may be dropped so.
  fails configure -UGPU_TARGETS "-DMORE=SUPPORTED;gfx942;DROP_UNSUPPORTED"
  expect_has "$err" "gfx90a cannot be built"
}

# also with: cmake321 cmake44
test_a_project_s_own_variable_is_the_first_setting() {
  on_rocm_7 own_setting
  gives "default gfx942"
  MY_ARCHS=gfx1100 gives "MY_ARCHS gfx1100"
  gives "MY_ARCHS gfx1100"
  gives "GPU_TARGETS gfx90a" -DGPU_TARGETS=gfx90a
  for _ in 1 2; do
    gives "MY_ARCHS gfx950" -DMY_ARCHS=gfx950
    expect_has "$err" "MY_ARCHS says gfx950, which is used, and GPU_TARGETS says gfx90a"
  done
  fails configure -DMY_ARCHS=gfx940
  expect_has "$err" "set MY_ARCHS to a list without it"
  rm -r build
  echo 'set(MY_ARCHS gfx908 CACHE STRING "" FORCE)' >> CMakeLists.txt
  gives "default gfx942"
  expect_has "$err" "MY_ARCHS is forced to 'gfx908' after rocmprobe_targets()"
}

# also with: cmake321 cmake44
test_with_result_a_project_goes_on_where_there_is_nothing_to_build() {
  on_rocm_7 optional_gate
  gives "FALSE []" -DROCMPROBE_STRICT=ON
  gives "TRUE [gfx950]" -DGPU_TARGETS=gfx950
  fails configure -DGPU_TARGETS=gfx940
  # GPUs that are unknown are not none.
  fails configure -UGPU_TARGETS -DROCMPROBE_DEVICES_FROM=none
  fake_machine - - gfx942
  rm -r build
  gives "FALSE []" -DROCMPROBE_STRICT=ON
  gives "FALSE []" -DROCMPROBE_STRICT=OFF -DGPU_TARGETS=gfx942
  expect_has "$err" "no ROCm is installed, so no GPU code is built, in spite of GPU_TARGETS"
  fails configure -DROCM_PATH=/nowhere
  gives "FALSE []" -DHOST=Darwin
}

test_allowed_drops_add_up() {
  fake_machine 7.2.4 7.2.53211
  copy_project gate_with_floor
  local more="-DMORE=OPTIONAL;gfx940;gfx941;gfx1250;ALLOW_DROP;gfx940"
  fails configure "$more" -DROCMPROBE_STRICT=ON -DROCMPROBE_ALLOW_DROP=gfx941
  expect_has "$err" "gfx1250 is not built"
  ROCMPROBE_ALLOW_DROP=gfx1250 succeeds configure
  succeeds configure
  expect_has "$out" "gfx940 is not built" "gfx941 is not built" "gfx1250 is not built"
}

run_test "$@"
