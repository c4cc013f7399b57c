#!/usr/bin/env bash
# ROCm 7's real rocBLAS, which lacks some of the GPUs that its HIP drives.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/audit/linked.bash
source "$(dirname "$0")/../audit/linked.bash"
# shellcheck source=tests/docs/blocks.bash
source "$(dirname "$0")/../docs/blocks.bash"

driver=$ROCMPROBE_SOURCE/tests/driver

make_app() {
  cc -D_GNU_SOURCE "$driver/programs/call_rocblas.c" -lrocblas -o app
}

# The architectures of the library's own code, by LLVM's tool.
code_archs() {
  local objdump=(/usr/bin/llvm-objdump-*)
  ln -s /usr/lib/*/librocblas.so.5 code.so
  "${objdump[-1]}" --offloading code.so | grep -oE 'gfx[0-9a-f]+' | sort -u | xargs
  rm code.so*
}

# rocblas_launches ARCH: sgemm's kernel, which is from the kernel folder, and sscal's, which is in the library.
rocblas_launches() {
  run on_gpus ./app
  ((status != 124)) || fail "rocBLAS hangs"
  ((status == 0)) || return 1
  expect_eq "1:$1 1:$1" "$(dispatched Cijk_) $(dispatched rocblas_sscal)"
}

test_runs_and_the_gate_say_no_exactly_where_rocblas_fails() {
  local arch archs real
  make_app
  lines_of archs jq -r '.archs[].arch | select(test("^gfx[0-9a-f]+$"))' <(rocmprobe archs --format json)
  for arch in "${archs[@]}"; do
    make_gpus "$arch"
    run on_gpus rocmprobe get DEVICE_ARCHS --devices-from hip
    [[ $out == "$arch" ]] || continue
    real=1
    if rocblas_launches "$arch"; then real=0; fi
    exits $real on_gpus rocmprobe runs app
    exits $real rocmprobe targets "$arch" --needs rocblas --compiler none
    echo "$arch:$real"
  done | xargs | tee compared
  expect_has "$(< compared)" gfx942:0 gfx950:1 gfx1103:1 gfx1201:0
}

test_a_missing_index_is_seen_as_rocblas_sees_it() {
  make_app
  make_gpus gfx942
  cp -as /usr/lib/*/rocblas/5/library kernels
  export ROCBLAS_TENSILE_LIBPATH=$PWD/kernels
  rocblas_launches gfx942 || fail "rocBLAS fails with a copy of its kernel folder"
  succeeds rocmprobe runs app --on gfx942 --strict
  rm kernels/TensileLibrary_lazy_gfx942.dat
  if rocblas_launches gfx942; then fail "rocBLAS launches without its index"; fi
  expect_has "$err" "Cannot read"
  exits 1 rocmprobe runs app --on gfx942
  exits 1 rocmprobe targets gfx942 --needs rocblas
}

test_libs_gives_its_version_and_architectures() {
  local version
  version=$(sed -n 's/^set(PACKAGE_VERSION "\([0-9.]*\)")$/\1/p' /usr/lib/*/cmake/rocblas/*version.cmake)
  succeeds rocmprobe libs --format json --strict
  jq '.libs[] | select(.name == "rocblas")' <<< "$out" | tee rocblas.json
  expect_eq "$version" "$(jq -r .version rocblas.json)"
  expect_eq "$(code_archs)" "$(jq -r '.archs | sort | join(" ")' rocblas.json)"
  succeeds rocmprobe check --lib "rocblas==$version"
}

test_the_recipe_drops_gfx950_and_its_program_runs() {
  succeeds cmake -S "$ROCMPROBE_SOURCE/examples/recipes/needs-rocblas" -B build
  expect_has "$err" "gfx950 is not built: rocBLAS"
  succeeds cmake --build build
  expect_eq "gfx942:true gfx950:false" "$(verdicts runs build/solver --on gfx942,gfx950)"
  # It gets as far as its result, which is wrong because no kernel is executed.
  make_gpus gfx942
  exits 1 on_gpus build/solver
  expect_has "$err" "the sum is"
  expect_eq "1:gfx942 1:gfx942" "$(dispatched fill_kernel) $(dispatched rocblas_reduction)"
}

test_a_vendored_copy_gates_on_it_too() {
  cmake_project NONE <<< 'find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx942 OPTIONAL gfx950 NEEDS rocblas)'
  succeeds configure -DROCmProbe_DIR="$ROCMPROBE_SOURCE/cmake"
  expect_has "$out$err" "building its helper" "gfx950 is not built: rocBLAS" "building for gfx942"
}

test_the_manual_shows_what_runs_prints() {
  echo 'extern "C" void rocblas_initialize(); __global__ void k() {} int main() { rocblas_initialize(); }' > app.hip
  hipcc -include hip/hip_runtime.h --offload-arch=gfx1100,gfx1102,gfx1103 app.hip -lrocblas -o app
  "$driver/make-topology" topology gfx1103
  extract_blocks text "$ROCMPROBE_SOURCE/README.md"
  exits 1 "$driver/with-fake-gpus" topology rocmprobe runs ./app
  printf '%s\n' '$ rocmprobe runs ./app' "$out" | sed -E 's/HIP 7[.0-9]+/HIP 7.2.53211/' |
    diff "$(grep -lF "rocmprobe runs" blocks/*)" -
  expect_has "$err" "HSA_OVERRIDE_GFX_VERSION=11.0.2"
  succeeds rocmprobe runs ./app --on all
  expect_has "$out" "runs gfx1100, gfx1102 does not run ./app has no code for them: gfx803," "cannot drive them: gfx940," \
    "librocblas.so.5 has no code for them, and no kernels in /usr/lib/x86_64-linux-gnu/rocblas/5/library: gfx1103"
}

run_test "$@"
