#!/usr/bin/env bash
# `runs` and NEEDS on ROCm 7's real rocBLAS, inside its chroot; and `runs` on conda's PyTorch for the CPU.
# shellcheck source=bench/measure.bash
source "$(dirname "$0")/measure.bash"

# require_all_within_twice_one TITLE PATH RUNS
require_all_within_twice_one() {
  succeeds rocmprobe runs "$2" --on all --format json
  jq -e '(.devices | length) > 30 and any(.devices[]; .arch == "gfx942" and .runs)' <<< "$out" > /dev/null
  race "--on all, on $1, against one GPU" "$3" "rocmprobe runs $2 --on all" "rocmprobe runs $2 --on gfx942" 0.5
}

bench_program() {
  cc -x c - -lrocblas -o app <<< 'void rocblas_initialize(void); int main(void) { rocblas_initialize(); }'
  expect_has "$(rocmprobe runs app --on gfx942)" "librocblas.so.5 has gfx942, and kernels for it"
  time_commands 20 "rocmprobe runs app --on gfx942"
  require_time "runs, on a program that links rocBLAS" "${medians[0]}" 300
  require_memory "the same" 64 rocmprobe runs app --on gfx942
  require_all_within_twice_one "that program" app 20
}

# 500 packages of 100 files each, one of them an extension module, and a torch with the real runtime and rocBLAS.
# shellcheck disable=SC2016 # $ORIGIN is the loader's
make_environment() {
  local site torch link=-Wl,--no-as-needed,--disable-new-dtags,-rpath
  python3 -m venv --without-pip venv
  site=$(echo venv/lib/python3.*/site-packages)
  torch=$site/torch
  mkdir -p "$torch/lib/rocblas"
  cp -L /usr/lib/*/lib{amdhip64.so.7,hsa-runtime64.so.1,amd_comgr.so.3,rocblas.so.5} "$torch/lib"
  cp -r /usr/lib/*/rocblas/5/library "$torch/lib/rocblas"
  cc -shared -fPIC -x c - $link',$ORIGIN' -L"$torch/lib" -l:librocblas.so.5 -o "$torch/lib/libtorch_hip.so" \
    <<< 'void rocblas_initialize(void); void at_hip(void) { rocblas_initialize(); }'
  cc -shared -fPIC -x c - $link',$ORIGIN/lib' -L"$torch/lib" -ltorch_hip -o "$torch/_C.so" \
    <<< 'void at_hip(void); void f(void) { at_hip(); }'
  venv/bin/python -c 'import ctypes, sys; ctypes.CDLL(sys.argv[1])' "$torch/_C.so"
  echo 'from . import _C' > "$torch/__init__.py"
  echo "hip = '$(rocmprobe get HIP_VERSION)'" > "$torch/version.py"
  c++ -shared -x c++ - -Wl,--no-as-needed -lm -o module.so <<< 'void f() {}'
  python3 - "$site" << 'END'
import pathlib, shutil, sys
for package in range(500):
    for file in range(100):
        folder = pathlib.Path(sys.argv[1], f"package{package}/part{file // 10}")
        folder.mkdir(parents=True, exist_ok=True)
        if file == 0:
            shutil.copy("module.so", folder)
        else:
            (folder / ("../__init__.py" if file == 1 else f"file{file}.py")).write_text("import os\n" * 600)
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
  require_all_within_twice_one "those files" venv 10
}

bench_real_pytorch() {
  ln -s "$ROCM_STACKS/cputorch" conda
  exits 1 rocmprobe runs conda --on gfx942
  expect_has "$err" "torch 2."
  time_commands 10 --ignore-failure "rocmprobe runs conda --on gfx942"
  require_time "runs, on conda's PyTorch for the CPU" "${medians[0]}" 1000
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
  bench_real_pytorch
}

run_test "$@"
