#!/usr/bin/env bash
# Plain CMake builds that succeed with the wrong architecture. With rocmprobe, each ends in the right ones or in a
# clear stop, on real HIP and by both routes: enable_language(HIP), and hip::device.
# shellcheck source=tests/cmake/cases.bash
source "$(dirname "$0")/cases.bash"

gate="-DGATE=DEFAULT;gfx90a"

# by_route language|hip_device
by_route() {
  on_real_hip "by_$1"
  unset CXX
  [[ $1 == language ]] || export CXX=hipcc
}

# builds ARCHS [CMAKE ARGS...]. HIP's own package is not free of warnings, so only ours count.
builds() {
  succeeds cmake -B build -Wdev "${@:2}"
  ! grep -E 'Warning \((dev|author)\).*rocmprobe' <<< "$err" || fail "a developer warning"
  succeeds cmake --build build
  expect_eq "$1" "$(archs_in build/libk.so)"
}

test_no_architecture_and_no_gpu_is_a_stop() {
  for route in language hip_device; do
    by_route $route
    HIP_VISIBLE_DEVICES="" fails cmake -B build
    expect_has "$err" "the build is for this machine's GPUs" GPU_TARGETS
  done
}

test_a_setting_after_hip_is_set_up_is_a_stop() {
  for route in language hip_device; do
    by_route $route
    fails cmake -B build "$gate" -DLATE_SETTING=ON
    expect_has "$err" "GPU_TARGETS is set to 'gfx1030' after rocmprobe_targets()" "give it with -DGPU_TARGETS"
    succeeds cmake -B build -DGPU_TARGETS=gfx1030
  done
}

# also with: rocm7
test_the_other_route_s_variable_works_and_a_reconfigure_is_followed() {
  for pair in language:GPU_TARGETS hip_device:CMAKE_HIP_ARCHITECTURES; do
    by_route "${pair%:*}"
    builds "gfx908 gfx1030" "$gate" "-D${pair#*:}=gfx908;gfx1030"
    builds gfx908 -U "${pair#*:}" -DAMDGPU_TARGETS=gfx908
    builds gfx1030 -DAMDGPU_TARGETS=gfx1030
  done
}

# also with: cmake321.ninja rocm7
test_a_call_after_enable_language_ignores_cmake_s_guess() {
  on_real_hip gate_after_language
  write_hip_toolchain
  builds gfx90a
  succeeds cmake -B build
  expect_has "$out" "is CMake's own guess, and is ignored" "building for gfx90a (default)"
  builds gfx1030 -DCMAKE_HIP_ARCHITECTURES=gfx1030
  rm -r build
  fails cmake -B build -DEARLY_TARGET=ON
  expect_has "$err" "early was made before rocmprobe_targets()"
}

# also with: rocm7
test_a_call_after_find_package_hip_is_a_stop() {
  on_real_hip gate_after_hip_device
  CXX=hipcc fails cmake -B build -DCMAKE_POLICY_VERSION_MINIMUM=3.5
  expect_has "$err" "find_package(hip) has already set hip::device to build" "fix: give the list with -DGPU_TARGETS"
  succeeds cmake -B build -DGPU_TARGETS=gfx90a
}

test_a_call_after_a_dependency_that_builds_less_is_a_warning() {
  on_real_hip gate_after_dependency
  CXX=clang++-15 fails configure -DROCMPROBE_STRICT=ON
  expect_has "$err" "the GPU code of $PWD/dependency lacks gfx1030" "fix: give the list with -DGPU_TARGETS"
  succeeds configure "-DGPU_TARGETS=gfx90a;gfx1030"
}

test_a_call_whose_results_stay_in_a_function_is_a_stop() {
  on_real_hip gate_in_function
  CXX=hipcc fails cmake -B build -DCMAKE_POLICY_VERSION_MINIMUM=3.5
  expect_has "$err" "left its results inside a function"
}

# also with: cmake321 cmake44
test_another_install_s_compiler_needs_a_fresh_tree() {
  by_route language
  succeeds cmake -B build "$gate" -DCHECK=ON
  mkdir other
  ln -s "$(rocmprobe get HIP_COMPILER_PATH)" other/clang++
  HIP_CLANG_PATH=$PWD/other fails cmake -B build
  expect_has "$err" "this build tree compiles HIP with" "fix: delete CMakeCache.txt"
}

run_test "$@"
