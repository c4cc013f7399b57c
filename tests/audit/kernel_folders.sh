#!/usr/bin/env bash
# The kernel folders of rocBLAS and hipBLASLt, in the audit.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/audit/linked.bash
source "$(dirname "$0")/linked.bash"

folder=lib/rocblas/library

test_a_gpu_needs_its_index_and_each_file_that_it_names() {
  need_program clang++-22
  local file
  rocblas lib gfx942,gfx1100 gfx942,gfx1100
  succeeds rocmprobe audit lib --expect gfx942,gfx1100 --strict
  for file in TensileLibrary_{lazy_gfx1100.dat,Type_SS_gfx1100.{dat,co}}; do
    mv "$folder/$file" .
    exits 1 rocmprobe audit lib --expect gfx942,gfx1100
    expect_has "$err" "rocBLAS has no kernels for gfx1100" "${file%.*}"
    succeeds rocmprobe audit lib --expect gfx942 --strict
    tar czf lib.tgz lib
    exits 1 rocmprobe audit lib.tgz --expect gfx1100
    mv "$file" $folder
  done
  rm $folder/Kernels.so-000-gfx1100.hsaco
  exits 1 rocmprobe audit lib --expect gfx1100
  expect_has "$err" "it has no Kernels.so-000-gfx1100.hsaco"
}

test_files_that_are_links_to_another_gpus_do_not_count() {
  need_program clang++-22
  local file
  rocblas lib gfx1100,gfx1103 gfx1100
  for file in "$folder"/*; do ln -s "${file##*/}" "${file/gfx1100/gfx1103}"; done
  exits 1 rocmprobe audit lib --expect gfx1103
  expect_has "$err" "it lacks its code for TensileLibrary_Type_SS_gfx1100"
}

test_a_gpu_may_have_a_subfolder_and_a_packed_index() {
  need_program clang++-22
  kernel_folder $folder/gfx942 gfx942
  kernel_folder $folder/gfx90a-xnack+ gfx90a
  python3 -c 'import os, sys, zlib; name = sys.argv[1]
open(name + ".zlib", "wb").write(zlib.compress(open(name, "rb").read())); os.remove(name)' $folder/gfx942/*lazy*
  succeeds rocmprobe audit lib --expect gfx942,gfx90a:xnack+ --strict
  exits 1 rocmprobe audit lib --expect gfx90a
  rm $folder/gfx942/*_SS_*.dat
  exits 1 rocmprobe audit lib --expect gfx942
}

test_rocblas_needs_its_folder_in_some_path_and_a_gap_in_hipblaslt_is_a_warning() {
  need_program clang++-22
  gpu_library lib/librocblas.so.5 gfx942,gfx1100
  exits 3 rocmprobe audit lib --expect gfx942
  expect_has "$err" "needs its kernel folder, which belongs in $folder"
  kernel_folder data/rocblas/library gfx942 gfx1100
  kernel_folder data/hipblaslt/library gfx942
  succeeds rocmprobe audit lib data --expect gfx942 --strict
  succeeds rocmprobe audit lib data --expect gfx1100
  expect_has "$err" "warning: hipBLASLt has no kernels for gfx1100"
}

test_a_folder_where_rocblas_does_not_look_cannot_be_judged() {
  need_program clang++-22
  rocblas usr/lib gfx942 gfx942
  mkdir -p usr/lib/rocblas/5 usr/share
  mv usr/lib/rocblas/{library,5}
  tar czf right.tgz usr
  succeeds rocmprobe audit usr right.tgz --expect gfx942 --strict
  mv usr/lib/rocblas usr/share
  tar czf wrong.tgz usr
  exits 3 rocmprobe audit wrong.tgz --expect gfx942
  expect_has "$err" "belongs in wrong.tgz!usr/lib/rocblas/library, and does not look in wrong.tgz!usr/share/rocblas/5/library"
}

test_a_lost_index_is_a_lost_gpu() {
  need_program clang++-22
  rocblas old/lib gfx942,gfx1100 gfx942,gfx1100
  cp -a old new
  succeeds rocmprobe audit new --baseline old --strict
  rm new/$folder/*lazy_gfx942.dat
  exits 1 rocmprobe audit new --baseline old
  expect_has "$out" "LOST gfx942 in new/$folder"
  expect_has "$err" "it has no TensileLibrary_lazy_gfx942.dat"
  succeeds rocmprobe audit old --baseline new
  succeeds rocmprobe audit new --baseline old --ignore rocblas
}

test_a_damaged_index_cannot_be_judged() {
  need_program clang++-22
  local bytes index=$folder/TensileLibrary_lazy_gfx942.dat
  runtime lib 7.2.53211
  rocblas lib gfx942 gfx942 "$runtime"
  for bytes in "" '<html>' '\x81\xa7library\x82' '\xdf\xff\xff\xff\xff' '\x82\xa4type\xabPlaceholder\xa5value\x01' \
    "\x81\xa1a$(printf '\\x91%.0s' {1..9999})"; do
    printf '%b' "$bytes" > $index
    exits 3 rocmprobe audit lib --expect gfx942
    expect_has "$err" $index
    exits 3 rocmprobe runs lib/librocblas.so.5 --on gfx942
    expect_has "$out$err" $index
  done
  kernel_folder $folder gfx942
  truncate -s 0 $folder/*_SS_gfx942.dat
  exits 3 rocmprobe audit lib --expect gfx942
  exits 3 rocmprobe runs lib --on gfx942
  truncate -s 1G $index
  exits 3 rocmprobe audit lib --expect gfx942
  expect_has "$err" "limit of 8 MiB"
}

run_test "$@"
