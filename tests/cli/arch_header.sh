#!/usr/bin/env bash
# <rocmprobe/arch.hpp>. tests/stacks/table_compiler.sh compiles it for every architecture.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/cli/arch_header.bash
source "$(dirname "$0")/arch_header.bash"

unknown='false, "unknown", -1, Fp8::unknown, Matrix::unknown'

test_host_code_gets_the_facts_of_the_table_with_no_warning() {
  need_program clang++-22
  local name facts compiler
  fake_machine - -
  make_headers
  {
    echo '#include "facts.hpp"'
    facts_of_rows | while read -r name facts; do
      echo "static_assert(is(rocmprobe::arch(\"$name\"), $facts), \"$name\");"
      echo "static_assert(is(rocmprobe::arch(\"$name:sramecc+:xnack-\"), $facts), \"$name\");"
    done
    for name in '"gfx9420"' '"gfx94"' '""' nullptr; do
      echo "static_assert(is(rocmprobe::arch($name), $unknown), \"\");"
    done
    echo "static_assert(is(rocmprobe::device_arch(), $unknown), \"\");"
    echo 'static_assert(is(rocmprobe::arch("gfx942"), true, "CDNA3", 64, Fp8::fnuz, Matrix::mfma), "");'
    echo 'int main(int, char** argv) { return rocmprobe::arch(argv[1]).wave; }'
  } > check.cpp
  for compiler in g++ clang++-22; do
    succeeds $compiler "${header_flags[@]}" check.cpp -o wave
    exits 32 ./wave gfx1201
    exits 64 ./wave gfx90a:xnack+
  done
}

test_a_kernel_sees_its_own_architecture_and_the_host_none() {
  need_program clang++-22
  need_debian_12_hip
  local compiler wave
  make_headers
  cat > k.hip << END
#include "facts.hpp"
#include "$ROCMPROBE_SOURCE/tests/audit/mini_hip.h"
__global__ void k(float* p) {
  constexpr rocmprobe::Arch here = rocmprobe::device_arch();
  __attribute__((shared)) float of_each_wave[1024 / here.wave];
  __attribute__((shared)) float of_each_lane[here.wave];
  *p = of_each_wave[0] + of_each_lane[0];
#if defined(__gfx90a__)
  static_assert(is(here, true, "CDNA2", 64, Fp8::none, Matrix::mfma), "");
#elif defined(__gfx1100__)
  static_assert(is(here, true, "RDNA3", WAVE, Fp8::none, Matrix::wmma), "");
#else
  static_assert(!here.known, "");
#endif
}
#ifndef __HIP_DEVICE_COMPILE__
void host() { static_assert(is(rocmprobe::device_arch(), $unknown), ""); }
#endif
END
  for compiler in clang++-15 clang++-22; do
    for wave in -DWAVE=32 "-DWAVE=64 -mwavefrontsize64"; do
      # shellcheck disable=SC2086
      succeeds $compiler "${header_flags[@]}" -Wno-shadow -Wno-unused-command-line-argument $wave -nogpuinc -nogpulib \
        --offload-arch={gfx90a,gfx1100} -c k.hip
    done
  done
}

run_test "$@"
