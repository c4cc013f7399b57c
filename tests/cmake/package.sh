#!/usr/bin/env bash
# find_package(ROCmProbe): components, optional use, and what it leaves alone.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

test_without_required_it_never_stops_a_build() {
  fake_machine - -
  cmake_project NONE << 'END'
find_package(ROCmProbe ${HOW})
if(NOT ROCmProbe_FOUND AND COMMAND rocmprobe_targets)
  message(STATUS "building for the CPU")
endif()
END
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

test_components() {
  cmake_project NONE << 'END'
find_package(ROCmProbe REQUIRED ${COMPONENTS})
file(WRITE found "${ROCmProbe_ROCm_FOUND} ${ROCmProbe_HIP_FOUND} ${ROCmProbe_Devices_FOUND}")
END
  fake_machine 7.0.2 -
  fails configure
  expect_has "$err" "the HIP version is unknown"
  succeeds configure "-DCOMPONENTS=ROCm;OPTIONAL_COMPONENTS;Devices"
  expect_eq "TRUE FALSE FALSE" "$(< found)"
  fails configure "-DCOMPONENTS=OPTIONAL_COMPONENTS;Devices"
  fails configure -DCOMPONENTS=Devices
  expect_has "$err" "no AMD GPU driver is loaded"
  fails configure -DCOMPONENTS=GPUs
  expect_has "$err" "'GPUs' is no component of ROCmProbe" "ROCm, HIP or Devices"
  fake_machine - - gfx942
  succeeds configure -DCOMPONENTS=Devices
  expect_eq "FALSE FALSE TRUE" "$(< found)"
}

test_device_findings_are_status_lines_unless_devices_are_needed() {
  fake_machine 7.0.2 7.0.51831 gfx1031
  export HSA_OVERRIDE_GFX_VERSION=10.3.0
  cmake_project NONE <<< $'find_package(ROCmProbe REQUIRED ${COMPONENTS})\nrocmprobe_targets(DEFAULT ${ARCHS})'
  succeeds configure -DARCHS=gfx942 -DROCMPROBE_STRICT=ON
  expect_has "$out" HSA_OVERRIDE_GFX_VERSION
  expect_eq "" "$err"
  succeeds configure -DARCHS=native -DROCMPROBE_STRICT=OFF
  expect_has "$err" "CMake Warning" HSA_OVERRIDE_GFX_VERSION
  succeeds configure -DARCHS=gfx942 -DCOMPONENTS=Devices
  expect_has "$err" "CMake Warning" HSA_OVERRIDE_GFX_VERSION
}

test_it_sets_nothing_outside_its_prefix_and_caches_no_result() {
  fake_machine 7.0.2 7.0.51831 gfx950
  cat > CMakeLists.txt << 'END'
cmake_minimum_required(VERSION 3.21)
project(p NONE)
cmake_policy(SET CMP0126 OLD)
set(before "")
get_cmake_property(before VARIABLES)
find_package(ROCmProbe 1.0 REQUIRED)
get_cmake_property(new VARIABLES)
list(REMOVE_ITEM new ${before})
list(FILTER new EXCLUDE REGEX "^ROCmProbe_")
cmake_policy(GET CMP0126 policy)
file(WRITE result "${new}|${policy}|${ROCmProbe_DEVICE_FP8}")
END
  succeeds cmake -B build
  expect_eq "|OLD|ocp" "$(< result)"
  expect_lacks "$(< build/CMakeCache.txt)" 7.0.51831 gfx950
}

test_a_version_that_becomes_unknown_is_undefined_again() {
  fake_machine 7.0.2 7.0.51831
  cmake_project NONE << 'END'
find_package(ROCmProbe REQUIRED)
set(ROCM_PATH /absent)
find_package(ROCmProbe QUIET)
if(ROCmProbe_FOUND OR DEFINED ROCmProbe_ROCM_VERSION_MAJOR)
  message(FATAL_ERROR "a stale result")
endif()
END
  succeeds configure
}

test_the_version_file() {
  fake_machine 7.0.2 7.0.51831
  # shellcheck disable=SC2016
  cmake_project NONE <<< 'find_package(ROCmProbe ${WANTED} REQUIRED)'
  succeeds configure -DWANTED=1...99
  fails configure -DWANTED=99
  fails configure "-DWANTED=0.1...<1"
}

test_before_project_and_in_a_script() {
  fake_machine 10.1.0 7.16.26385 gfx950
  cat > probe.cmake << 'END'
find_package(ROCmProbe REQUIRED)
rocmprobe_targets()
message(STATUS "got ${ROCmProbe_ROCM_VERSION} ${GPU_TARGETS}")
END
  succeeds cmake -Wdev -Werror=dev -P probe.cmake
  expect_has "$out" "got 10.1.0 gfx950"
  printf 'cmake_minimum_required(VERSION 3.21)\ninclude(probe.cmake)\nproject(p NONE)\n' > CMakeLists.txt
  succeeds configure
  expect_has "$out" "got 10.1.0 gfx950"
}

test_the_config_headers() {
  cat > check.c << 'END'
#include <rocmprobe/config.h>
#if !ROCMPROBE_ROCM_AT_LEAST(7, 2) || !ROCMPROBE_ROCM_AT_LEAST(10, 1) || ROCMPROBE_ROCM_AT_LEAST(10, 2)
#error wrong ROCm
#endif
#if !ROCMPROBE_HIP_AT_LEAST(7, 2) || ROCMPROBE_HIP_AT_LEAST(8, 0)
#error wrong HIP
#endif
int checked;
END
  rocmprobe archs --format json | jq -r '"#include <rocmprobe/fp8.hpp>", "using namespace rocmprobe;",
    (.archs + [{arch: "gfx9420", fp8: "unknown"}, {arch: "", fp8: "unknown"}] | .[] |
      "static_assert(fp8_encoding(\"\(.arch)\") == Fp8::\(.fp8) && fp8_encoding(\"\(.arch):xnack-\") == Fp8::\(.fp8), \"\");"),
    "static_assert(sizeof(DeviceFp8<char, char, char>) == 1, \"\");"' > check.cpp
  cmake_project "C CXX" << 'END'
find_package(ROCmProbe COMPONENTS ROCm)
set(CMAKE_CXX_STANDARD 11)
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
add_compile_options(-Wall -Wextra -Wpedantic -Werror)
add_library(check check.c check.cpp)
target_link_libraries(check PRIVATE ROCmProbe::config)
END
  fake_machine 10.1.0 7.16.26385
  succeeds configure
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

run_test "$@"
