#!/usr/bin/env bash
# Auditing Debian's librocsparse, which has plain bundles, and ROCm 7's librocblas, which has compressed ones.
# shellcheck source=bench/measure.bash
source "$(dirname "$0")/measure.bash"

library_of() {
  find "$ROCM_STACKS/$1/files" -type f -name "lib$1.so*"
}

listed_archs() {
  rocmprobe audit "$1" --format json | jq -r '.files[].bundles[].archs[]' | sort
}

bench_rocsparse() {
  local library
  library=$(library_of rocsparse)
  zip -qj rocsparse.whl "$library"
  roc-obj-ls "$library" | grep -oE 'gfx[^ ]+' | sort > listed
  for input in "$library" rocsparse.whl; do
    listed_archs "$input" | diff - listed
    require_memory "${input##*/}" 64 rocmprobe audit "$input"
  done
  race "librocsparse against roc-obj-ls" 10 "rocmprobe audit $library" "roc-obj-ls $library" 30
  race "it as a wheel against unzip -p" 3 "rocmprobe audit rocsparse.whl" "unzip -p rocsparse.whl" 0.834
}

bench_rocblas() {
  local window=134 # zstd's 128 MiB
  # llvm-objdump writes each code object beside the library.
  ln -s "$(library_of rocblas)" librocblas.so
  llvm-objdump-22 --offloading librocblas.so | grep -oE 'gfx[^ ]+$' | sort | diff - <(listed_archs librocblas.so)
  require_memory librocblas.so $((2 * 64 + window)) taskset -c "$two_cores" rocmprobe audit librocblas.so
  race "librocblas against llvm-objdump" 5 "taskset -c $two_cores rocmprobe audit librocblas.so" \
    "llvm-objdump-22 --offloading librocblas.so" 8
  rm librocblas.so.*

  for n in 1 2 3 4; do ln -s librocblas.so "lib$n.so"; done
  zip -q -1 four.whl lib[1-4].so
  expect_eq "$(taskset -c "$one_core" rocmprobe audit four.whl --format json)" "$(rocmprobe audit four.whl --format json)"
  require_memory "a wheel of four" $((2 * 64 + window)) taskset -c "$two_cores" rocmprobe audit four.whl
  race "a wheel of four, two cores against one" 9 "taskset -c $two_cores rocmprobe audit four.whl" \
    "taskset -c $one_core rocmprobe audit four.whl" 1.6
}

test_bench() {
  bench_rocsparse
  bench_rocblas
}

run_test "$@"
