#!/usr/bin/env bash
# Every route by which CMake builds HIP ends in exactly the gate's architectures, and raises no false alarm.
# It runs on this machine's HIP, and in the rocm7 chroot.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# One of each wave size, and both known to HIP 5.2. No compiler has either as its default.
gated="gfx90a gfx1030"

# builds LANGUAGES: standard input is what follows the gate.
builds() {
  need_hip
  # It includes no header, which keeps the compiles short.
  echo '__attribute__((device)) int x;' | tee k.hip k.cu > k.cpp
  cmake_project "$1" <<< "find_package(ROCmProbe REQUIRED)
    rocmprobe_targets(DEFAULT $gated)
    $(cat)"
  succeeds cmake -B build -DROCMPROBE_STRICT=ON
  succeeds cmake --build build
}

use_the_installs_clang() {
  need_hip
  CXX=$(rocmprobe get HIP_COMPILER_PATH)
  [[ $CXX == *clang++* ]] || fail "$CXX is not clang++"
  export CXX
}

# builds_by_findhip COMMANDS
builds_by_findhip() {
  builds CXX <<< "list(APPEND CMAKE_MODULE_PATH \${hip_DIR})
    find_package(HIP MODULE REQUIRED)
    $1"
}

# builds_by_hip_device COMMANDS: they come after the library k.
builds_by_hip_device() {
  builds CXX <<< "find_package(hip REQUIRED CONFIG)
    add_library(k SHARED k.cpp)
    target_link_libraries(k PRIVATE hip::device)
    ${1-}"
}

test_the_hip_language() {
  builds NONE <<< "enable_language(HIP)
    add_library(k SHARED k.hip)"
  expect_eq "$gated" "$(archs_in build/libk.so)"
}

test_hip_device_with_hipcc() {
  CXX=hipcc builds_by_hip_device
  expect_eq "$gated" "$(archs_in build/libk.so)"
}

test_hip_device_with_the_installs_clang() {
  use_the_installs_clang
  builds_by_hip_device
  expect_eq "$gated" "$(archs_in build/libk.so)"
}

test_findhips_library_and_executable() {
  # FindHIP links programs through a script that Debian's ROCm 7 leaves out.
  if ! command -v hipcc_cmake_linker_helper > /dev/null; then
    mkdir bin
    printf '#!/bin/sh\nshift\nexec hipcc "$@"\n' > bin/hipcc_cmake_linker_helper
    chmod +x bin/hipcc_cmake_linker_helper
    PATH=$PATH:$PWD/bin
  fi
  echo '__attribute__((device)) int y; int main() {}' > main.cu
  builds_by_findhip "hip_add_library(k SHARED k.cu)
    hip_add_executable(main main.cu)"
  expect_eq "$gated" "$(archs_in build/libk.so)"
  expect_eq "$gated" "$(archs_in build/main)"
}

test_hipcc_as_the_cxx_compiler_with_no_hip_device() {
  CXX=hipcc builds CXX <<< "add_library(k SHARED k.cpp)"
  expect_eq "$gated" "$(archs_in build/libk.so)"
}

test_a_filter_narrows_one_target_of_the_hip_language() {
  builds NONE <<< "enable_language(HIP)
    add_library(k SHARED k.hip)
    add_library(narrow SHARED k.hip)
    rocmprobe_filter(wave64 WAVE 64 TARGETS narrow)
    rocmprobe_verify(narrow)
    rocmprobe_verify(k)"
  expect_eq gfx90a "$(archs_in build/libnarrow.so)"
  expect_eq "$gated" "$(archs_in build/libk.so)"
}

test_a_filter_narrows_one_target_that_links_hip_device() {
  CXX=hipcc builds_by_hip_device "add_library(narrow SHARED k.cpp)
    target_link_libraries(narrow PRIVATE hip::device)
    rocmprobe_filter(wave32 WAVE 32 TARGETS narrow)
    rocmprobe_verify(narrow)
    rocmprobe_verify(k)"
  expect_eq gfx1030 "$(archs_in build/libnarrow.so)"
  expect_eq "$gated" "$(archs_in build/libk.so)"
}

run_test "$@"
