#!/usr/bin/env bash
# Plain CMake builds that succeed with the wrong architecture. With rocmprobe, each ends in the right ones or in a
# clear stop, on real HIP and by both routes: enable_language(HIP), and hip::device.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# project_for ROUTE BEFORE AFTER: the commands that come before and after HIP is set up.
project_for() {
  need_hip
  rm -rf build
  printf '#include <hip/hip_runtime.h>\n__global__ void k(int* p) { *p = 1; }\n' | tee k.hip > k.cpp
  unset CXX
  if [[ $1 == language ]]; then
    cmake_project NONE <<< "find_package(ROCmProbe REQUIRED)
      $2
      enable_language(HIP)
      $3
      add_library(k SHARED k.hip)"
  else
    export CXX=hipcc
    cmake_project CXX <<< "find_package(ROCmProbe REQUIRED)
      $2
      find_package(hip REQUIRED CONFIG)
      $3
      add_library(k SHARED k.cpp)
      target_link_libraries(k PRIVATE hip::device)"
  fi
}

# builds ARCHS [CMAKE ARGS...]. HIP's own package is not free of warnings, so only ours count.
builds() {
  succeeds cmake -B build -Wdev "${@:2}"
  ! grep -E 'Warning \((dev|author)\).*rocmprobe' <<< "$err" || fail "a developer warning"
  succeeds cmake --build build
  expect_eq "$1" "$(archs_in build/libk.so)"
}

test_no_architecture_and_no_gpu_is_a_stop() {
  for route in language device; do
    project_for $route 'rocmprobe_targets()' ''
    HIP_VISIBLE_DEVICES="" fails cmake -B build
    expect_has "$err" "the targets are to be this machine's GPUs" GPU_TARGETS
  done
}

test_a_setting_after_hip_is_set_up_is_a_stop() {
  for route in language device; do
    project_for $route 'rocmprobe_targets(DEFAULT gfx90a)' 'set(GPU_TARGETS gfx1030)'
    fails cmake -B build
    expect_has "$err" "GPU_TARGETS is set to 'gfx1030' after rocmprobe_targets()" "fix: call rocmprobe_targets() before"
  done
}

test_the_other_route_s_variable_works_and_a_reconfigure_is_followed() {
  for pair in language:GPU_TARGETS device:CMAKE_HIP_ARCHITECTURES; do
    project_for "${pair%:*}" 'rocmprobe_targets(DEFAULT gfx90a)' ''
    builds "gfx908 gfx1030" "-D${pair#*:}=gfx908;gfx1030"
    builds gfx908 -U "${pair#*:}" -DAMDGPU_TARGETS=gfx908
    builds gfx1030 -DAMDGPU_TARGETS=gfx1030
  done
}

test_a_call_after_enable_language_ignores_cmake_s_guess() {
  project_for language '' 'rocmprobe_targets(DEFAULT gfx90a)'
  # Debian 12 cannot enable the language unaided, so a gated subproject lends its toolchain, but not its targets.
  mkdir first
  cat > first/CMakeLists.txt << 'END'
rocmprobe_targets(LIST gfx908 gfx1030)
foreach(name CMAKE_HIP_COMPILER CMAKE_HIP_FLAGS CMAKE_HIP_COMPILER_ROCM_ROOT)
  set(${name} "${${name}}" PARENT_SCOPE)
endforeach()
set(CMAKE_POLICY_VERSION_MINIMUM 3.5 PARENT_SCOPE)
END
  sed -i 's/^ *enable_language/add_subdirectory(first)\n&/' CMakeLists.txt
  builds gfx90a
  succeeds cmake -B build
  expect_has "$out" "is CMake's own guess, and is ignored" "building for gfx90a (default)"
  builds gfx1030 -DCMAKE_HIP_ARCHITECTURES=gfx1030
  sed -i 's/^ *rocmprobe_targets/add_library(early k.hip)\n&/' CMakeLists.txt
  rm -r build
  fails cmake -B build
  expect_has "$err" "early was made before rocmprobe_targets()"
}

test_a_call_after_find_package_hip_is_a_stop() {
  project_for device '' 'rocmprobe_targets(DEFAULT gfx90a)'
  fails cmake -B build -DCMAKE_POLICY_VERSION_MINIMUM=3.5
  expect_has "$err" "find_package(hip) has already set hip::device to build" "fix: call rocmprobe_targets() before"
}

test_a_call_whose_results_stay_in_a_function_is_a_stop() {
  project_for device $'function(gate)\nrocmprobe_targets(DEFAULT gfx90a)\nendfunction()\ngate()' ''
  fails cmake -B build -DCMAKE_POLICY_VERSION_MINIMUM=3.5
  expect_has "$err" "left its results inside a function"
}

test_another_install_s_compiler_needs_a_fresh_tree() {
  project_for language 'rocmprobe_targets(DEFAULT gfx90a)' 'rocmprobe_check()'
  succeeds cmake -B build
  mkdir other
  ln -s "$(rocmprobe get HIP_COMPILER_PATH)" other/clang++
  HIP_CLANG_PATH=$PWD/other fails cmake -B build
  expect_has "$err" "this build tree compiles HIP with" "fix: delete CMakeCache.txt"
}

run_test "$@"
