#!/usr/bin/env bash
# find_package(ROCmProbe): components, optional use, and what it leaves alone.
# shellcheck source=tests/cmake/cases.bash
source "$(dirname "$0")/cases.bash"

# also with: cmake321 cmake44
test_without_required_it_never_stops_a_build() {
  fake_machine - -
  copy_project find
  succeeds configure -DHOW=QUIET
  expect_has "$out" "building for the CPU"
  expect_eq "" "$err"
  for setting in ROCM_PATH=/absent ROCMPROBE_ASSUME_HIP=seven ROCMPROBE_STRICT=ON ROCMPROBE_SYSROOT=/absent; do
    rm -rf build
    succeeds configure -D$setting
    expect_has "$out" "building for the CPU"
  done
  rm -rf build
  fails configure -DHOW=REQUIRED
  expect_has "$err" "no ROCm install was found" /opt/rocm "fix: install ROCm, or set ROCM_PATH"
}

test_under_quiet_only_the_absence_of_rocm_is_silent() {
  fake_machine - -
  copy_project find
  export GITHUB_ACTIONS=true
  succeeds configure -DHOW=QUIET
  expect_eq "" "$err"
  for setting in ROCMPROBE_TIMEOUT=30s:usage ROCM_PATH=/absent:install-invalid; do
    rm -r build
    succeeds configure -DHOW=QUIET "-D${setting%:*}"
    expect_has "$err" "CMake Warning" "${setting%=*}" "::warning title=rocmprobe ${setting#*:}::"
    expect_lacks "$err" ::error
  done
  cp -r "$ROCMPROBE_PREFIX" broken
  rm -r broken/libexec build
  succeeds configure -DHOW=QUIET -DROCmProbe_DIR="$PWD/broken/share/cmake/rocmprobe"
  expect_has "$err" "CMake Warning" "rocmprobe-cmake is missing" "::warning title=rocmprobe system-error::"
}

# also with: cmake321 cmake44
test_components() {
  copy_project find
  fake_machine 7.0.2 -
  fails configure -DHOW=REQUIRED
  expect_has "$err" "the HIP version is unknown"
  succeeds configure "-DHOW=REQUIRED;ROCm;OPTIONAL_COMPONENTS;Devices"
  expect_eq "TRUE FALSE FALSE" "$(< build/found)"
  fails configure "-DHOW=REQUIRED;OPTIONAL_COMPONENTS;Devices"
  fails configure "-DHOW=REQUIRED;Devices"
  expect_has "$err" "no AMD GPU driver is loaded"
  fails configure "-DHOW=REQUIRED;GPUs"
  expect_has "$err" "'GPUs' is not a component of ROCmProbe" "ROCm, HIP or Devices"
  fake_machine - - gfx942
  succeeds configure "-DHOW=REQUIRED;Devices"
  expect_eq "FALSE FALSE TRUE" "$(< build/found)"
}

test_device_findings_are_status_lines_unless_devices_are_needed() {
  fake_machine 7.0.2 7.0.51831 gfx1031
  copy_project device_findings
  export HSA_OVERRIDE_GFX_VERSION=10.3.0
  succeeds configure -DARCHS=gfx942 -DROCMPROBE_STRICT=ON
  expect_has "$out" HSA_OVERRIDE_GFX_VERSION
  expect_eq "" "$err"
  succeeds configure -DARCHS=native -DROCMPROBE_STRICT=OFF
  expect_has "$err" "CMake Warning" HSA_OVERRIDE_GFX_VERSION
  succeeds configure -DARCHS=gfx942 -DCOMPONENTS=Devices
  expect_has "$err" "CMake Warning" HSA_OVERRIDE_GFX_VERSION
}

# also with: cmake321 cmake44
test_it_sets_nothing_outside_its_prefix_and_caches_no_result() {
  fake_machine 7.0.2 7.0.51831 gfx950
  copy_project footprint
  succeeds cmake -B build
  expect_result "|OLD|ocp"
  expect_lacks "$(< build/CMakeCache.txt)" 7.0.51831 gfx950
}

test_a_version_that_becomes_unknown_is_undefined_again() {
  on_rocm_7 found_then_lost
  succeeds configure
}

# also with: cmake321 cmake44
test_the_version_file() {
  on_rocm_7 find
  succeeds configure "-DHOW=1...99;REQUIRED"
  fails configure "-DHOW=99;REQUIRED"
  fails configure "-DHOW=0.1...<1;REQUIRED"
}

# also with: cmake321 cmake44
test_before_project_and_in_a_script() {
  fake_machine 10.1.0 7.16.26385 gfx950
  copy_project before_project
  succeeds cmake -Wdev -Werror=dev -P probe.cmake
  expect_has "$out" "got 10.1.0 gfx950"
  succeeds configure
  expect_has "$out" "got 10.1.0 gfx950"
}

# also with: cmake321.ninja cmake44
test_the_config_headers() {
  fake_machine 10.1.0 7.16.26385
  copy_project config_headers
  rocmprobe archs --format json | jq -er '.archs[] | "EXPECT_FP8(\"\(.arch)\", \(.fp8));"' > table.inc
  succeeds configure -DTABLE="$PWD/table.inc"
  succeeds cmake --build build
  expect_has "$out" Building
  succeeds configure
  succeeds cmake --build build
  expect_lacks "$out" Building
  fake_machine 10.1.0 -
  succeeds configure
  fails cmake --build build
  expect_has "$out$err" ROCMPROBE_HIP_AT_LEAST
}

# also with: cmake321 cmake44
test_another_platform_is_left_alone() {
  fake_machine - -
  copy_project other_platform
  HIP_PLATFORM=nvidia gives "80||" -DCMAKE_HIP_ARCHITECTURES=80 -DROCMPROBE_STRICT=ON
  expect_has "$out" "the HIP platform is nvidia, so rocmprobe_targets() changes nothing" "so rocmprobe_verify() changes"
  succeeds cmake --build build
  expect_eq plain:Passed "$(ctest --test-dir build | ctest_results)"
  HIP_PLATFORM=nvidia fails configure -DCMAKE_HIP_PLATFORM=amd
  expect_has "$err" "'80' is not a GPU architecture"
}

run_test "$@"
