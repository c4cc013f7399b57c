#!/usr/bin/env bash
# rocmprobe::DeviceFp8 with HIP's real fp8 types. This runs inside the unstable chroot. On ROCm 7, rocm7.sh has the
# recipe, and missing_code.sh the alias.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# compile ARCHS ARGS...: k.hip, from standard input after a prelude that defines fp8.
compile() {
  local archs
  IFS=, read -ra archs <<< "$1"
  cmake_project NONE <<< 'find_package(ROCmProbe REQUIRED)'
  cmake -B build > log
  cat - <(echo) > body
  cat - body > k.hip << 'END'
#include <hip/hip_runtime.h>
#include <hip/hip_fp8.h>
#include <rocmprobe/fp8.hpp>
struct Elsewhere : __hip_fp8_e5m2 { using __hip_fp8_e5m2::__hip_fp8_e5m2; };
using fp8 = rocmprobe::DeviceFp8<__hip_fp8_e4m3_fnuz, __hip_fp8_e4m3, Elsewhere>;
END
  "$(rocmprobe get HIP_COMPILER_PATH)" -O1 -Wall -Wextra -Werror -Wno-unused-command-line-argument -fPIC -Ibuild/CMakeFiles/rocmprobe-include \
    "${archs[@]/#/--offload-arch=}" "${@:2}" k.hip
}

# also with: rocm7
test_a_kernel_has_one_name_and_the_right_base_on_each_gpu() {
  cat > kernel << 'END'
#if defined(__gfx942__)
static_assert(std::is_base_of<__hip_fp8_e4m3_fnuz, fp8>::value, "");
#elif defined(__gfx950__) || defined(__gfx1201__)
static_assert(std::is_base_of<__hip_fp8_e4m3, fp8>::value, "");
#elif defined(__gfx90a__)
static_assert(std::is_base_of<Elsewhere, fp8>::value, "");
#endif
static_assert(sizeof(fp8) == 1 && std::is_trivially_copyable<fp8>::value, "");
using pair = rocmprobe::DeviceFp8<__hip_fp8x2_e4m3_fnuz, __hip_fp8x2_e4m3, __hip_fp8x2_e4m3>;
using raw = rocmprobe::DeviceFp8<__hip_fp8_e4m3_fnuz, __hip_fp8_e4m3, unsigned char>;
template <class T> __global__ void quant(float* f, T* q, T given, pair* p, raw* r) {
  q[0] = T(f[0]);
  q[1] = f[1];
  q[2].__x = given.__x;
  f[2] = static_cast<float>(q[3]);
  p[0] = pair(float2(f[0], f[1]));
  f[3] = static_cast<float2>(p[1]).x + static_cast<float>(r[0]);
}
void run(float* f, fp8* q) { quant<fp8><<<1, 1>>>(f, q, *q, nullptr, nullptr); }
END
  local names=""
  for pass in gfx942:host gfx{90a,942,950,1201}:device; do
    succeeds compile "${pass%:*}" "--cuda-${pass#*:}-only" -S -o k.s < kernel
    names+=$(grep -oE '_Z5quant\w+' k.s | sort -u | sed -n 1p)$'\n'
  done
  names=${names%$'\n'}
  expect_eq 5 "$(wc -l <<< "$names")"
  expect_eq 1 "$(sort -u <<< "$names" | wc -l)"
  expect_has "$names" DeviceFp8
}

test_the_audit_names_the_kernel_that_an_alias_loses() {
  succeeds hipcc --offload-arch=gfx942,gfx1201 -s "$ROCMPROBE_SOURCE/examples/recipes/fp8-tests/wrong_alias.hip" -o app
  exits 1 rocmprobe audit app --kernels
  expect_has "$err" "quantize_kernel<__hip_fp8_e4m3_fnuz>" "its code for gfx1201 lacks"
  make_gpus gfx1201
  exits 134 on_gpus ./app
  expect_has "$err" "Cannot find Symbol"
}

# HIP 6.4 cannot drive a gfx950, so a gfx1201 is the OCP GPU that the kernel is launched on.
test_the_recipe_builds_and_each_test_runs_on_its_encoding() {
  succeeds cmake -S "$ROCMPROBE_SOURCE/examples/recipes/fp8-tests" -B build -DROCMPROBE_ASSUME_HIP=7.0
  succeeds cmake --build build
  expect_has "$out" "holds gfx942, gfx950 and gfx1201"
  make_gpus gfx1201 gfx942
  succeeds on_gpus ctest --test-dir build --output-on-failure
  expect_eq 2 "$(grep -c ' Passed ' <<< "$out")"
  expect_eq "1:gfx1201 2:gfx942" "$(dispatched quantize_kernel)"
  make_gpus gfx950
  succeeds on_gpus ctest --test-dir build -R fnuz
  expect_has "$out" Skipped
}

# also with: rocm7
test_converting_it_in_host_code_does_not_compile() {
  succeeds compile gfx942 --cuda-host-only -fsyntax-only <<< 'fp8 copy(const fp8* p) { fp8 x = *p; return x; }'
  for code in 'float f(fp8 x) { return x; }' 'fp8 f(float x) { return fp8(x); }' 'int f(fp8 x) { return int(x); }' \
    '__hip_fp8_e4m3 f(fp8 x) { return x; }'; do
    fails compile gfx942 --cuda-host-only -fsyntax-only <<< "$code"
    expect_has "$err" __device__
  done
}

run_test "$@"
