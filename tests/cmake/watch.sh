#!/usr/bin/env bash
# ROCmProbeWatch.cmake, on projects that do not know of it.
# shellcheck source=tests/cmake/cases.bash
source "$(dirname "$0")/cases.bash"

watch_file=${ROCMPROBE_PREFIX-}/share/cmake/rocmprobe/ROCmProbeWatch.cmake

unaware_project() {
  need_debian_12_hip
  on_real_hip unaware
  export CXX=clang++-15
}

watched() {
  configure -DCMAKE_PROJECT_INCLUDE="$watch_file" "$@"
}

# What the build tool reads, and what the project could see. Only the files on which the configure depends may differ.
generated() {
  find build \( -name '*.make' -o -name link.txt -o -name '*.ninja' -o -name result \) -print0 | sort -z |
    xargs -0 grep -hv 'RERUN_CMAKE\|CMakeLists.txt.*: phony'
}

# also with: ninja cmake321.ninja cmake44
test_it_changes_nothing_in_a_build_that_is_right() {
  unaware_project
  succeeds configure "-DGPU_TARGETS=gfx90a;gfx1030"
  generated > plain
  rm -r build
  succeeds watched "-DGPU_TARGETS=gfx90a;gfx1030" -DROCMPROBE_EXPECT=gfx90a
  expect_eq "" "$err"
  expect_has "$out" "rocmprobe: each HIP target has gfx90a, as ROCMPROBE_EXPECT asks (1 target)"
  generated | diff plain -
}

test_with_nothing_to_expect_it_is_silent() {
  unaware_project
  for _ in 1 2; do
    succeeds watched
    expect_lacks "$out$err" rocmprobe:
  done
}

# also with: cmake321 cmake44
test_the_user_s_setting_is_expected_even_once_the_project_has_replaced_it() {
  unaware_project
  fails watched -DGPU_TARGETS=gfx90a -DFORCED=gfx1030
  expect_has "$err" "the GPU code of kernels lacks gfx90a, which GPU_TARGETS asks for: it is built for gfx1030"
  fails cmake build
  succeeds cmake build -DFORCED="gfx90a;gfx1030"
}

# also with: ninja cmake44
test_the_environment_is_remembered() {
  unaware_project
  PYTORCH_ROCM_ARCH=gfx90a fails watched
  expect_has "$err" "which the environment's PYTORCH_ROCM_ARCH asks for"
  ROCMPROBE_EXPECT=gfx908 succeeds watched
  sed -i 's/^if(FORCED)/set(FORCED gfx1030)\n&/' CMakeLists.txt
  touch -d '+1 minute' CMakeLists.txt
  fails cmake --build build
  expect_has "$out$err" "lacks gfx908"
}

test_exempt_targets_and_what_this_rocm_cannot_build() {
  unaware_project
  fails watched -DMFMA=ON "-DGPU_TARGETS=gfx90a;gfx1030"
  expect_has "$err" "of mfma_kernels lacks gfx1030"
  succeeds watched "-DROCMPROBE_EXEMPT=other;mfma_*" -DROCMPROBE_STRICT=ON
  expect_has "$out" "of mfma_kernels lacks gfx1030" "each HIP target that is not exempt has gfx90a and gfx1030"
  fails watched "-DGPU_TARGETS=gfx90a;gfx950"
  expect_has "$err" "gfx950 cannot be built"
  fails watched -DROCMPROBE_EXPECT=MI300X
  expect_has "$err" "write gfx942"
}

test_an_expectation_that_was_not_filled_in_is_a_stop() {
  unaware_project
  fails watched -DROCMPROBE_EXPECT=
  expect_has "$err" "ROCMPROBE_EXPECT is given, but empty"
  succeeds watched -UROCMPROBE_EXPECT
  fails watched "-DROCMPROBE_EXPECT=' '"
  expect_has "$err" "ROCMPROBE_EXPECT is given, but names no architecture"
}

# also with: cmake44
test_it_works_among_the_top_level_includes_and_when_included_again() {
  unaware_project
  fails watched -DCMAKE_PROJECT_TOP_LEVEL_INCLUDES="$watch_file" -DROCMPROBE_EXPECT=gfx90a
  expect_eq 1 "$(grep -c 'rocmprobe: ' <<< "$err")"
  rm -r build
  fails configure -DCMAKE_PROJECT_TOP_LEVEL_INCLUDES="$watch_file" -DROCMPROBE_EXPECT=gfx90a
  expect_has "$err" "of kernels lacks gfx90a"
}

test_a_project_with_no_hip_target_is_stopped() {
  on_rocm_7 gate
  fails watched -DROCMPROBE_EXPECT=gfx942
  expect_has "$err" "no target compiles HIP, so 'gfx942' is not built"
}

# also with: cmake321.ninja cmake44
test_it_sees_what_a_project_s_own_gate_has_done() {
  on_real_hip plain_hipcc
  CXX=hipcc succeeds watched -DROCMPROBE_EXPECT=gfx90a -DROCMPROBE_STRICT=ON
  expect_has "$out" "each HIP target has gfx90a"
  fails watched -DROCMPROBE_EXPECT=gfx1030
}

run_test "$@"
