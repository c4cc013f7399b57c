#!/usr/bin/env bash
# `libs`, `check --lib` and `targets --needs`.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/audit/linked.bash
source "$(dirname "$0")/../audit/linked.bash"

lib=machine/opt/rocm/lib

# package PREFIX NAME VERSION
package() {
  put "$1/lib/cmake/$2/$2-config-version.cmake" "set(PACKAGE_VERSION \"$3\")\r\n"
}

make_install() {
  need_program clang++-22
  fake_machine 7.0.2 7.0.51831 "$@"
  rocblas $lib gfx942,gfx950,gfx1100 gfx942,gfx1100
  package opt/rocm rocblas 5.0.2
}

# described NAME...: "NAME VERSION ARCHS" for each.
described() {
  rocmprobe libs "$@" --format json | jq -r '[.libs[] | "\(.name) \(.version) \(.archs // [.serves] | join(","))"] | join("; ")'
}

test_a_library_serves_what_its_code_its_folder_and_its_links_all_do() {
  make_install
  library $lib/libhipblas.so.3 $lib/librocblas.so.5
  gpu_library $lib/librocnew.so.1 gfx942,gfx950 $lib/libhipblas.so.3
  library $lib/libhiprtc.so.7
  library $lib/libMIOpen.so.1 $lib/libhiprtc.so.7
  library $lib/libz.so.1
  put opt/rocm/include/rocprim/rocprim_version.hpp "$(printf '#define ROCPRIM_VERSION_%s\n' 'MAJOR 4' 'MINOR 0' 'PATCH 1')"
  expect_eq "hipblas null gfx942,gfx1100; miopen null all; rocblas 5.0.2 gfx942,gfx1100; rocnew null gfx942; rocprim 4.0.1 all" \
    "$(described)"
  expect_eq "rocblas 5.0.2 gfx942,gfx1100" "$(described roc::rocBLAS)"
  exits 1 rocmprobe targets gfx950 --needs rocnew
  expect_has "$err" "rocnew links rocBLAS, which has no kernels for gfx950"
  succeeds rocmprobe targets gfx950 --needs miopen,rocprim
}

test_a_library_is_found_on_each_layout() {
  make_install
  local want="rocblas 5.2 gfx942,gfx1100" place
  rm -r $lib/cmake
  mv $lib files
  for place in opt/rocm/{lib,lib64,lib/x86_64-linux-gnu,rocblas/lib}; do
    mkdir -p "machine/$place"
    cp -a files/. "machine/$place"
    expect_eq "$want" "$(described rocblas)"
    rm -r "machine/$place"
  done
  mkdir -p machine/own/lib/rocblas/5
  cp -a files/lib* machine/own/lib
  cp -a files/rocblas/library machine/own/lib/rocblas/5
  exits 1 rocmprobe libs rocblas
  expect_eq "$want" "$(CMAKE_PREFIX_PATH=/own described rocblas)"
  expect_eq "$want" "$(rocblas_ROOT=/own described rocblas)"
  mkdir -p machine/site/_rocm_sdk_libraries_gfx94X
  mv machine/opt/rocm machine/site/_rocm_sdk_core
  mv files machine/site/_rocm_sdk_libraries_gfx94X/lib
  expect_eq "$want" "$(described rocblas --root /site/_rocm_sdk_core)"
}

test_needs_is_a_step_of_the_gate() {
  make_install
  succeeds rocmprobe targets gfx942 --optional gfx950,gfx90a --needs rocblas
  expect_eq gfx942 "$out"
  expect_has "$err" "gfx950 is not built: rocBLAS 5.0.2 has no kernels for gfx950" "rocBLAS 5.0.2 has no gfx90a"
  exits 1 rocmprobe targets gfx950 --needs rocblas
  succeeds rocmprobe targets gfx11-generic --needs rocblas
  expect_has "$err" "does not serve its gfx1101"
  exits 1 rocmprobe targets gfx12-generic --needs rocblas
  exits 1 rocmprobe targets --optional gfx942 --needs rocblsa
  expect_has "$err" "rocblsa is not installed"
  exits 2 rocmprobe targets gfx942 --needs ""
  exits 2 rocmprobe targets gfx942 --needs 'rocblas>=5'
}

test_every_needed_library_that_lacks_a_target_is_named() {
  make_install
  gpu_library $lib/librocrand.so.1 gfx942
  local both=("rocBLAS 5.0.2 has no kernels for gfx950" "rocRAND has no gfx950" "install a rocBLAS" "install a rocRAND")
  exits 1 rocmprobe targets gfx950 --needs rocblas,rocrand
  expect_has "$err" "${both[@]}"
  succeeds rocmprobe targets gfx942 --optional gfx950 --needs rocblas,rocrand --allow-drop gfx950 --strict
  expect_has "$err" "note: gfx950 is not built" "${both[@]}"
  ROCMPROBE_NEEDS=warn succeeds rocmprobe targets gfx942,gfx950 --needs rocblas,rocrand
  expect_eq "gfx942;gfx950" "$out"
  expect_has "$err" "warning: gfx950 is kept" "${both[@]}"
}

test_needs_warn_excuses_only_a_gap_that_is_known() {
  make_install
  gpu_library $lib/librocrand.so.1 gfx942
  export ROCMPROBE_NEEDS=warn
  exits 1 rocmprobe targets gfx950 --needs rocrand --strict
  expect_has "$err" "gfx950 is kept" "strict mode is on"
  exits 1 rocmprobe targets gfx950 --needs rocfft
  expect_has "$err" "rocFFT is not installed"
  truncate -s 5000 $lib/librocblas.so.5.2
  exits 3 rocmprobe targets gfx1100 --needs rocrand,rocblas
  ROCMPROBE_NEEDS=require exits 1 rocmprobe targets gfx1100 --needs rocblas,rocrand
  expect_has "$err" "or set ROCMPROBE_NEEDS=warn"
}

test_a_target_that_the_compiler_stops_is_not_said_to_be_kept() {
  make_install
  put opt/rocm/amdgcn/bitcode/oclc_isa_version_942.bc
  ROCMPROBE_NEEDS=warn succeeds rocmprobe targets gfx942 --optional gfx950 --needs rocblas
  expect_has "$err" "gfx950 is not built: its device library"
  expect_lacks "$err" "is kept"
}

test_a_library_that_cannot_be_read_drops_nothing() {
  make_install
  library $lib/librocsolver.so.0
  library $lib/libhipsolver.so.1 $lib/librocsolver.so.0
  rm $lib/librocsolver.so.0
  exits 3 rocmprobe targets --optional gfx942 --needs hipsolver
  expect_has "$err" "needs librocsolver.so.0, which is not found"
  truncate -s 5000 $lib/librocblas.so.5.2
  exits 3 rocmprobe targets --optional gfx942 --needs rocblas
  exits 3 rocmprobe libs rocblas --format json
  expect_eq '["unknown",null]' "$(jq -c '.libs[0] | [.serves, .archs]' <<< "$out")"
}

test_check_compares_a_librarys_own_version() {
  make_install
  library $lib/libhipblaslt.so.0.12.60403
  library $lib/librccl.so.1
  succeeds rocmprobe check --lib rocblas --lib 'rocBLAS >=4.4,<6' --lib 'hipblaslt>=0.12' --lib rccl
  expect_has "$out" "found 5.0.2 (/opt/rocm/lib/cmake/rocblas/"
  exits 1 rocmprobe check --lib 'rocblas>=7.0'
  expect_has "$err" "a library's version is not ROCm's"
  exits 1 rocmprobe check --lib rocfft
  exits 3 rocmprobe check --lib 'hipblaslt>=0.12.1'
  exits 3 rocmprobe check --lib 'rccl>=2'
  exits 2 rocmprobe check --lib 'rocblas>=new'
  rm $lib/librocblas.so*
  expect_eq library-not-found "$(codes check --lib rocblas)"
}

test_the_report_warns_where_rocblas_lacks_a_visible_gpu() {
  make_install gfx942 gfx950
  expect_eq library-lacks-gpu "$(problems)"
  expect_has "$(rocmprobe)" "programs that call rocBLAS fail on the gfx950"
  expect_eq "" "$(HIP_VISIBLE_DEVICES=0 problems)"
}

run_test "$@"
