#!/usr/bin/env bash
# Libraries as components of the package, and in NEEDS.
# shellcheck source=tests/cmake/cases.bash
source "$(dirname "$0")/cases.bash"
# shellcheck source=tests/audit/linked.bash
source "$(dirname "$0")/../audit/linked.bash"

lib=machine/opt/rocm/lib

make_install() {
  need_program clang++-22
  fake_machine 7.0.2 7.0.51831
  rocblas $lib gfx942,gfx950 gfx942
  put opt/rocm/lib/cmake/rocblas/rocblas-config-version.cmake 'set(PACKAGE_VERSION "5.0.2")'
  put opt/rocm/include/rocblas/rocblas.h
}

# also with: cmake321 cmake44
test_a_component_sets_what_is_known_of_its_library() {
  make_install
  put opt/rocm/include/rocprim/rocprim.hpp
  copy_project library_components
  gives "rocblas_FOUND=TRUE rocblas_VERSION=5.0.2 rocblas_VERSION_ARR=5;0;2 \
rocblas_LIBRARY=/opt/rocm/lib/librocblas.so.5 rocblas_INCLUDE_DIR=/opt/rocm/include rocblas_ARCHS=gfx942 \
rocprim_FOUND=TRUE rocprim_INCLUDE_DIR=/opt/rocm/include "
  fails configure -DMORE=rocfft
  expect_has "$err" "rocFFT is not installed"
}

test_needs_drops_an_optional_target_and_stops_at_a_required_one() {
  make_install
  copy_project needs_rocblas
  gives gfx942
  expect_eq /opt/rocm/lib/cmake/rocblas "$(< build/package)"
  expect_has "$err" "gfx950 is not built: rocBLAS 5.0.2 has no kernels for gfx950"
  gives "gfx942;gfx950" -DROCMPROBE_NEEDS=warn
  expect_has "$err" "gfx950 is kept"
  fails configure -UROCMPROBE_NEEDS -DGPU_TARGETS=gfx950
  # The library that find_package(rocblas) would take, with its code in kpack archives.
  rocblas machine/own/lib gfx942 gfx942,gfx950
  write_sample split machine/own/lib/librocblas.so.5.2 lib '../.kpack/blas_@GFXARCH@.kpack'
  mkdir machine/own/.kpack
  write_sample kpack machine/own/.kpack/blas_gfx950.kpack gfx950 lib#0
  gives gfx950 -Drocblas_DIR=/own/lib/cmake/rocblas
  fails configure -DGPU_TARGETS=gfx942
  # An archive's name is not enough, and nor is an index whose files are gone.
  write_sample kpack machine/own/.kpack/blas_gfx942.kpack gfx942 other#0
  fails configure -DGPU_TARGETS=gfx942
  rm machine/own/lib/rocblas/library/TensileLibrary_Type_SS_gfx950.co
  fails configure -DGPU_TARGETS=gfx950
  expect_has "$err" "which the index names"
}

run_test "$@"
