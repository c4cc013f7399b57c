#!/usr/bin/env bash
# Libraries as components of the package, and in NEEDS.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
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

test_a_component_sets_what_is_known_of_its_library() {
  make_install
  put opt/rocm/include/rocprim/rocprim.hpp
  cmake_project NONE << 'END'
find_package(ROCmProbe REQUIRED COMPONENTS rocblas rocprim ${MORE} OPTIONAL_COMPONENTS rccl)
foreach(library rocblas rocprim rccl)
  foreach(key FOUND VERSION VERSION_ARR LIBRARY INCLUDE_DIR ARCHS)
    if(ROCmProbe_${library}_${key} OR (DEFINED ROCmProbe_${library}_${key} AND NOT key STREQUAL FOUND))
      string(APPEND values "${library}_${key}=${ROCmProbe_${library}_${key}} ")
    endif()
  endforeach()
endforeach()
file(WRITE values "${values}")
END
  succeeds configure
  expect_eq "rocblas_FOUND=TRUE rocblas_VERSION=5.0.2 rocblas_VERSION_ARR=5;0;2 \
rocblas_LIBRARY=/opt/rocm/lib/librocblas.so.5 rocblas_INCLUDE_DIR=/opt/rocm/include rocblas_ARCHS=gfx942 \
rocprim_FOUND=TRUE rocprim_INCLUDE_DIR=/opt/rocm/include " "$(< values)"
  fails configure -DMORE=rocfft
  expect_has "$err" "rocFFT is not installed"
}

test_needs_drops_an_optional_target_and_stops_at_a_required_one() {
  make_install
  cmake_project NONE << 'END'
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx942 OPTIONAL gfx950 NEEDS rocblas)
file(WRITE archs "${CMAKE_HIP_ARCHITECTURES}")
file(WRITE package "${rocblas_DIR}")
END
  succeeds configure
  expect_eq "gfx942 /opt/rocm/lib/cmake/rocblas" "$(< archs) $(< package)"
  expect_has "$err" "gfx950 is not built: rocBLAS 5.0.2 has no kernels for gfx950"
  fails configure -DGPU_TARGETS=gfx950
  # The library that find_package(rocblas) would take, with its code in kpack archives.
  rocblas machine/own/lib gfx942 gfx942,gfx950
  write_sample split machine/own/lib/librocblas.so.5.2 lib '../.kpack/blas_@GFXARCH@.kpack'
  mkdir machine/own/.kpack
  write_sample kpack machine/own/.kpack/blas_gfx950.kpack gfx950 lib#0
  succeeds configure -Drocblas_DIR=/own/lib/cmake/rocblas
  expect_eq gfx950 "$(< archs)"
  fails configure -DGPU_TARGETS=gfx942
}

run_test "$@"
