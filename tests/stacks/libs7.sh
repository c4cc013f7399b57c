#!/usr/bin/env bash
# ROCm 7's real libraries, each of which lacks other GPUs.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/stacks/libraries.bash
source "$(dirname "$0")/libraries.bash"

test_rocblas_is_judged_as_its_calls_go() {
  compare_with_calls rocblas $lib/librocblas.so.5 gfx942:0 gfx950:1 gfx1032:1 gfx1103:1 gfx1201:0
}

test_rocrand_is_judged_as_its_calls_go() {
  compare_with_calls rocrand $lib/librocrand.so.1 gfx942:0 gfx950:1 gfx1032:1 gfx1103:1 gfx1201:0
}

test_rocfft_is_judged_as_its_calls_go() {
  compare_with_calls rocfft $lib/librocfft.so.0 gfx942:0 gfx950:0 gfx1032:0 gfx1103:0 gfx1201:0
}

test_hipblaslt_is_judged_as_its_calls_go() {
  compare_with_calls hipblaslt $lib/libhipblaslt.so.1 gfx1100:0 gfx1201:0 gfx942:1 gfx950:1 gfx1103:1
}

test_miopen_is_judged_as_its_calls_go_and_has_a_gap_where_rocblas_fails_it() {
  local cell arch
  compare_with_calls miopen $lib/libMIOpen.so.1 gfx942:0 gfx950:0 gfx1032:0 gfx1103:0 gfx1201:0
  for cell in gfx942:0 gfx950:1; do
    arch=${cell%:*}
    make_gpus "$arch"
    call_status convolution $lib/libMIOpen.so.1
    expect_eq "$cell" "$arch:$real"
    if ((real)); then expect_has "$err" "rocBLAS error"; fi
    exits "$real" rocmprobe runs $lib/libMIOpen.so.1 --on "$arch" --strict
    exits "$real" rocmprobe targets "$arch" --needs miopen --compiler none --strict
  done
  succeeds rocmprobe libs miopen --strict
  expect_has "$(grep "only in part" <<< "$err")" gfx950 rocBLAS
  expect_lacks "$err" gfx942
}

# finds_kernels STATUS CALL FILE: on a gfx1100, for which the folders have them.
finds_kernels() {
  call_status "$2" "$3"
  expect_eq "$3:$1" "$3:$real"
  exits "$1" rocmprobe runs "$3" --on gfx1100 --strict
}

test_a_kernel_folder_is_found_as_the_library_finds_it() {
  make_gpus gfx1100
  mkdir -p renamed linked named own/lib
  ln -s $lib/{rocblas,hipblaslt} renamed
  ln -s $lib/librocblas.so.5 renamed/librocblas-3f2a91bc.so.5
  ln -s $lib/libhipblaslt.so.1 renamed/libhipblaslt-3f2a91bc.so.1
  finds_kernels 1 rocblas renamed/librocblas-3f2a91bc.so.5
  finds_kernels 0 hipblaslt renamed/libhipblaslt-3f2a91bc.so.1

  ln -s $lib/librocblas.so.5 linked
  finds_kernels 1 rocblas linked/librocblas.so.5
  ln -s $lib/libhipblaslt.so.1 $lib/hipblaslt/library own/lib
  finds_kernels 0 hipblaslt own/lib/libhipblaslt.so.1
  mkdir -p own/Tensile/library
  finds_kernels 1 hipblaslt own/lib/libhipblaslt.so.1

  cp -as $lib/rocblas/5/library named/gfx1100
  ROCBLAS_TENSILE_LIBPATH=$PWD/named finds_kernels 0 rocblas $lib/librocblas.so.5
  rm -r named/gfx1100
  cp -as $lib/hipblaslt/library named/gfx1100
  HIPBLASLT_TENSILE_LIBPATH=$PWD/named finds_kernels 1 hipblaslt $lib/libhipblaslt.so.1
}

run_test "$@"
