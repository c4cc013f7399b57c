#!/usr/bin/env bash
# `runs` and NEEDS on ROCm 7's real rocBLAS, inside its chroot.
# shellcheck source=bench/measure.bash
source "$(dirname "$0")/measure.bash"

bench_program() {
  cc -x c - -lrocblas -o app <<< 'void rocblas_initialize(void); int main(void) { rocblas_initialize(); }'
  expect_has "$(rocmprobe runs app --on gfx942)" "librocblas.so.5 has gfx942, and kernels for it"
  time_commands 20 "rocmprobe runs app --on gfx942"
  require_time "runs, on a program that links rocBLAS" "${medians[0]}" 300
  require_memory "the same" 64 rocmprobe runs app --on gfx942
}

# 500 packages of 100 files each, one of them an extension module, and a torch with the real HIP and rocBLAS.
make_environment() {
  local torch=venv/torch/lib
  mkdir -p $torch/rocblas
  cp -L /usr/lib/*/lib{amdhip64.so.7,rocblas.so.5} $torch
  cp -r /usr/lib/*/rocblas/5/library $torch/rocblas
  echo "hip = '$(rocmprobe get HIP_VERSION)'" > venv/torch/version.py
  c++ -shared -x c++ - -Wl,--no-as-needed -lm -o module.so <<< 'void f() {}'
  python3 - << 'END'
import pathlib, shutil
for package in range(500):
    for file in range(100):
        folder = pathlib.Path(f"venv/package{package}/part{file // 10}")
        folder.mkdir(parents=True, exist_ok=True)
        if file == 0:
            shutil.copy("module.so", folder)
        else:
            (folder / f"file{file}.py").write_text("import os\n" * 600)
END
}

bench_environment() {
  make_environment
  cc -O2 "$ROCMPROBE_SOURCE/bench/read_heads.c" -o read_heads
  succeeds rocmprobe runs venv --on gfx942 --strict
  expect_has "$out" "librocblas.so.5 has gfx942, and kernels for it"
  race "runs, on 50,000 files, against reading heads" 10 "taskset -c $one_core rocmprobe runs venv --on gfx942" \
    "taskset -c $one_core ./read_heads venv" 0.334
  require_memory "the same" 64 rocmprobe runs venv --on gfx942
}

bench_needs() {
  cmake_project NONE << 'END'
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx942 OPTIONAL gfx950 ${NEEDS})
END
  succeeds cmake -B build "-DNEEDS=NEEDS;rocblas"
  expect_has "$err" "gfx950 is not built: rocBLAS"
  time_commands 20 --prepare "rm -rf build" "cmake -B build -DNEEDS=NEEDS;rocblas" "cmake -B build"
  require_time "added by NEEDS rocblas" "$(jq -n "${medians[0]} - ${medians[1]}")" 300
}

test_bench() {
  mkdir bin
  cp "$(type -P hyperfine)" "$(type -P time)" bin
  in_chroot rocm7 "_scratch=\$PWD one_core=$one_core PATH=\$PWD/bin:\$PATH; $(declare -f)
    bench_program; bench_environment; bench_needs"
}

run_test "$@"
