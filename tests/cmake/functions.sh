#!/usr/bin/env bash
# rocmprobe_targets, rocmprobe_filter and rocmprobe_export, without a compiler.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

gated_project() {
  fake_machine 7.0.2 7.0.51831
  cmake_project NONE << END
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx942 OPTIONAL gfx950)
${1-}
file(WRITE result "\${ROCmProbe_TARGET_SOURCE} \${CMAKE_HIP_ARCHITECTURES}")
END
}

test_cmake_variables_come_before_the_environment() {
  gated_project
  CMAKE_HIP_ARCHITECTURES=gfx908 succeeds configure -DAMDGPU_TARGETS=gfx90a
  expect_eq "AMDGPU_TARGETS gfx90a" "$(< result)"
  expect_has "$err" "AMDGPU_TARGETS says gfx90a, which is used, and the environment's CMAKE_HIP_ARCHITECTURES says gfx908"
}

test_the_environment_survives_automatic_regeneration() {
  gated_project 'rocmprobe_export(PYTORCH)'
  mv machine/opt/rocm machine/opt/elsewhere
  ROCM_PATH=/opt/elsewhere PYTORCH_ROCM_ARCH=gfx1201 succeeds configure
  unset ROCMPROBE_SYSROOT
  rm result
  touch -d '-1 hour' build/Makefile build/build.ninja build/CMakeFiles/cmake.check_cache
  succeeds cmake --build build
  expect_eq "PYTORCH_ROCM_ARCH gfx1201" "$(< result)"
  expect_has "$out" "PYTORCH_ROCM_ARCH=gfx1201 is remembered"
  PYTORCH_ROCM_ARCH=gfx1100 succeeds configure
  expect_eq "PYTORCH_ROCM_ARCH gfx1100" "$(< result)"
  succeeds configure -U 'ROCmProbe_ENV_PYTORCH*'
  expect_eq "default gfx942;gfx950" "$(< result)"
}

test_an_exported_result_is_never_taken_for_a_setting() {
  fake_machine 7.0.2 7.0.51831
  cmake_project NONE <<< $'add_subdirectory(gfx942)\nadd_subdirectory(gfx950)'
  for arch in gfx942 gfx950; do
    mkdir $arch
    printf '%s\n' 'find_package(ROCmProbe REQUIRED)' "rocmprobe_targets(DEFAULT $arch)" 'rocmprobe_export(PYTORCH)' \
      > $arch/CMakeLists.txt
  done
  for _ in 1 2; do
    succeeds configure
    expect_has "$out" "building for gfx942 (default)" "building for gfx950 (default)"
  done
  expect_lacks "$(< build/CMakeCache.txt)" ROCmProbe_ENV_PYTORCH ROCmProbe_ENV_ROCM_PATH
}

test_a_subproject_inherits_and_drops_with_a_warning() {
  gated_project 'add_subdirectory(sub)'
  mkdir sub
  cat > sub/CMakeLists.txt << 'END'
project(sub NONE)
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a SUPPORTED gfx90a gfx950)
file(WRITE result "${ROCmProbe_TARGET_SOURCE} ${GPU_TARGETS} ${ROCmProbe_TARGET_ARCHS_DROPPED}")
END
  succeeds configure "-DGPU_TARGETS=gfx1100,GFX950"
  expect_eq "GPU_TARGETS gfx950 gfx1100" "$(< sub/result)"
  expect_eq "GPU_TARGETS gfx1100;gfx950" "$(< result)"
  expect_has "$err" "gfx1100 is not built: this project supports only gfx90a and gfx950"
  fails configure -DGPU_TARGETS=gfx1100
  expect_has "$err" "no target is left"
}

test_narrowing_after_the_gate_is_a_warning_unless_a_filter_did_it() {
  gated_project 'set(CMAKE_HIP_ARCHITECTURES gfx942)'
  succeeds configure
  expect_has "$err" "CMake Warning" "so gfx950 may not be built"
  gated_project 'rocmprobe_filter(CMAKE_HIP_ARCHITECTURES FP8 fnuz)'
  succeeds configure
  expect_eq "" "$err"
}

test_a_subproject_leaves_its_parent_s_defaults_alone() {
  fake_machine 7.0.2 7.0.51831
  mkdir sub
  printf 'find_package(ROCmProbe REQUIRED)\nrocmprobe_targets(DEFAULT gfx950)\n' > sub/CMakeLists.txt
  cmake_project NONE << 'END'
add_subdirectory(sub)
set(GPU_TARGETS gfx90a CACHE STRING "the parent's default")
file(WRITE result "${GPU_TARGETS}")
END
  succeeds configure
  expect_eq gfx90a "$(< result)"
}

test_a_list_with_backslashes_and_another_tool_s_variable() {
  fake_machine 7.2.4 7.2.53211
  cmake_project NONE << 'END'
find_package(ROCmProbe REQUIRED)
set(HCC_AMDGPU_TARGET gfx900)
rocmprobe_targets(DEFAULT gfx942)
file(WRITE result "${GPU_TARGETS}")
END
  GPU_TARGETS='gfx90a\;AMD_GFX950' succeeds configure -DGPU_ARCHS='gfx950;gfx908'
  expect_eq "gfx90a;gfx950" "$(< result)"
  expect_has "$err" "GPU_ARCHS names gfx908, which is not built"
  expect_lacks "$err" HCC_AMDGPU_TARGET
  succeeds configure -DGPU_TARGETS='gfx950\;gfx908' -DROCMPROBE_STRICT=OFF
  expect_eq "gfx950;gfx908" "$(< result)"
  expect_lacks "$err" GPU_ARCHS
}

test_filter() {
  fake_machine 7.2.4 7.2.53211
  cmake_project NONE << 'END'
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(LIST gfx90a:xnack+ gfx90a:xnack- gfx942 gfx950 gfx1201 amdgcnspirv gfx10-3-generic)
rocmprobe_filter(OCP_ARCHS FP8 ocp)
rocmprobe_filter(arguments FP8 ocp fnuz WAVE 64)
rocmprobe_filter(named ARCHS gfx90a:xnack- gfx120X-all gfx1030)
rocmprobe_filter(empty FP8 fnuz WAVE 32 ARCHS gfx942)
file(WRITE result "${OCP_ARCHS} ${arguments} ${named} [${empty}]")
rocmprobe_filter(cores MATRIX MFMA wmma FP8 ocp none unknown)
rocmprobe_filter(plain MATRIX none unknown)
file(WRITE by_matrix "${cores} ${plain}")
rocmprobe_filter(asked ${ASK})
END
  fails configure '-DASK=MATRIX;xdl'
  expect_has "$err" "MATRIX is 'xdl'" "give mfma, wmma"
  succeeds configure -DASK=
  expect_eq "gfx90a:xnack+;gfx90a:xnack-;gfx950;gfx1201 amdgcnspirv;gfx10-3-generic" "$(< by_matrix)"
  expect_has "$err" "amdgcnspirv is left out, since its kind of matrix instructions is unknown"
  expect_eq "gfx950;gfx1201 gfx942;gfx950 gfx90a:xnack-;gfx1201 []" "$(< result)"
  expect_has "$out" "named is gfx90a:xnack-, gfx1201, leaving out gfx90a:xnack+, gfx942, gfx950, amdgcnspirv and"
  expect_has "$err" "amdgcnspirv is left out, since its fp8 encoding is unknown" "gfx10-3-generic is left out, though it serves"
}

test_export_leaves_the_unknown_unset() {
  cmake_project NONE << 'END'
find_package(ROCmProbe COMPONENTS ROCm)
rocmprobe_targets(DEFAULT gfx942 gfx950)
rocmprobe_export(PYTORCH)
rocmprobe_export(ARRAYS)
file(WRITE result "$ENV{ROCM_PATH} $ENV{PYTORCH_ROCM_ARCH}")
foreach(name ROCM_VERSION_DEV ROCM_VERSION_DEV_MAJOR ROCM_VERSION_DEV_MINOR ROCM_VERSION_DEV_PATCH ROCM_VERSION_DEV_INT
        TORCH_HIP_VERSION rocm_version_arr hip_version_arr device_arch_arr)
  if(DEFINED ${name})
    file(APPEND result " ${${name}}")
  endif()
endforeach()
END
  fake_machine 10.1.0 7.16.26385 gfx950
  succeeds configure
  expect_eq "/opt/rocm gfx942;gfx950 10.1.0 10 1 0 100100 716 10;1;0 7;16;26385 gfx950" "$(< result)"
  fake_machine 7.0.2 -
  succeeds configure -DROCMPROBE_DEVICES_FROM=none
  expect_eq "/opt/rocm gfx942;gfx950 7.0.2 7 0 2 70002 7;0;2" "$(< result)"
}

test_error_texts() {
  fake_machine 6.4.3 6.4.43484
  while IFS='|' read -r commands words; do
    printf 'find_package(ROCmProbe REQUIRED)\n%b\n' "$commands" | cmake_project NONE
    GITHUB_ACTIONS=true fails configure
    expect_has "$err" "CMake Error" "$words" "fix: " "::error title=rocmprobe "
  done << 'END'
rocmprobe_targets()|name the architectures, as in GPU_TARGETS=gfx942
rocmprobe_targets(gfx942)|unknown keyword 'gfx942'
rocmprobe_targets(DEFAULT gfx942 OPTINAL gfx950)|unknown keyword 'OPTINAL'
rocmprobe_targets(DEFAULT gfx942 OPTIONAL)|OPTIONAL has no value
rocmprobe_targets(DEFAULT "" OPTIONAL gfx942)|DEFAULT has no value
rocmprobe_targets(DEFAULT MI355X)|write gfx950 for it
rocmprobe_targets(DEFAULT gfx950)|gfx950 cannot be built: it needs HIP 6.5
rocmprobe_targets(DEFAULT gfx950 MIN gfx950=6.4)|is no floor for MIN
rocmprobe_targets(DEFAULT gfx942 DROP_UNSUPPORTED)|needs the supported architectures
rocmprobe_targets(DEFAULT all)|'all' stands for a project's own architectures
rocmprobe_targets(LIST gfx942)\nset(GPU_TARGETS gfx90a)|GPU_TARGETS is set to 'gfx90a' after rocmprobe_targets()
rocmprobe_filter(x FP8 ocp)|call rocmprobe_targets() first
rocmprobe_filter(FP8 ocp)|the result has no name
rocmprobe_targets(LIST gfx942)\nrocmprobe_filter(x FP8 e4m3)|which is no fp8 encoding
rocmprobe_targets(LIST gfx942)\nrocmprobe_filter(x WAVE 16)|give 32 or 64
rocmprobe_targets(LIST gfx942)\nrocmprobe_filter(x TARGETS absent)|'absent' is no target
rocmprobe_targets(LIST gfx942)\nadd_library(i INTERFACE)\nrocmprobe_filter(x TARGETS i)|compiles nothing for i
rocmprobe_targets(LIST gfx942)\nadd_library(K k.c)\nrocmprobe_filter(x WAVE 32 TARGETS K)|none of gfx942 is left for K
rocmprobe_export()|nothing is named
rocmprobe_filter(out WAVE 32 WAVE 64)|WAVE takes one value, and is given 2 times
rocmprobe_export(TORCH)|unknown keyword 'TORCH'
END
}

run_test "$@"
