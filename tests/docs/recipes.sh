#!/usr/bin/env bash
# Runs the files in examples/recipes, of which the pages in docs/howto show excerpts.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/audit/linked.bash
source "$(dirname "$0")/../audit/linked.bash"
# shellcheck source=tests/docs/blocks.bash
source "$(dirname "$0")/blocks.bash"
# shellcheck source=tests/action/job.bash
source "$(dirname "$0")/../action/job.bash"

recipes=$ROCMPROBE_SOURCE/examples/recipes

test_building_a_wheel() {
  need_program clang++-22
  mkdir dist
  hip old.so gfx908,gfx90a,gfx942
  hip new.so gfx908,gfx90a,gfx942,gfx950
  local build=(python3 -m zipfile -c dist/w.whl)
  fake_machine 10.1.0 7.16.26385
  succeeds "$recipes/build-wheel.sh" "${build[@]}" new.so
  expect_has "$out" "building for ROCm 10.1, with HIP 7.16"
  exits 1 "$recipes/build-wheel.sh" "${build[@]}" old.so
  expect_has "$err" "old.so has no code for gfx950"
  fake_machine 6.4.3 6.4.43484
  succeeds "$recipes/build-wheel.sh" "${build[@]}" old.so
  expect_has "$err" "gfx950 is not built"
  fake_machine - -
  exits 3 "$recipes/build-wheel.sh" true
}

test_the_wheels_list_has_semicolons_for_pytorch_and_commas_for_eval() {
  need_program clang++-22
  mkdir dist
  hip k.so gfx908,gfx90a,gfx942,gfx950
  python3 -m zipfile -c dist/w.whl k.so
  fake_machine 10.1.0 7.16.26385
  # shellcheck disable=SC2016
  succeeds "$recipes/build-wheel.sh" bash -c 'printenv PYTORCH_ROCM_ARCH > exported; eval "echo > given $ARCHS_FOR_EVAL"'
  expect_eq "gfx908;gfx90a;gfx942;gfx950" "$(< exported)"
  expect_eq gfx908,gfx90a,gfx942,gfx950 "$(< given)"
}

test_a_findhip_build_gets_the_whole_list_through_an_eval() {
  need_hip
  GPU_TARGETS='gfx90a;gfx1030' ROCMPROBE_STRICT=1 succeeds "$recipes/findhip/build.sh"
  expect_has "$out" -DGPU_TARGETS=gfx90a,gfx1030
  expect_eq "gfx90a gfx1030" "$(archs_in build/libembedding.so)"
  expect_lacks "$(readelf -SW build/libshapes.so)" .hip_fatbin
}

test_a_library_for_only_some_gpus() {
  need_hip
  succeeds configure -S "$recipes/mfma-library" -DGPU_TARGETS=gfx1030
  expect_has "$out" "mfma_archs is empty"
  succeeds configure -S "$recipes/mfma-library" "-DGPU_TARGETS=gfx90a;gfx1030" -DROCMPROBE_STRICT=ON
  succeeds cmake --build build
  expect_eq gfx90a "$(archs_in build/libouter.so)"
}

# expect_shown PAGE TEXT: the text, which is what was printed, is on that page.
expect_shown() {
  expect_has "$(< "$ROCMPROBE_SOURCE/$1")" "$2"
}

test_checking_an_unmodified_project() {
  need_hip
  local stop
  cp -r "$recipes"/unmodified/. .
  CXX=hipcc fails "$recipes/watch.sh" "-DGPU_TARGETS=gfx90a;gfx1030"
  stop=$(sed -n '/rocmprobe: /,/^$/p' <<< "$err")
  expect_has "$stop" "of fill lacks gfx90a and gfx1030"
  expect_shown docs/howto/check-an-unmodified-project.md "$stop"
  succeeds "$recipes/watch.sh" "-DFILL_GPUS=gfx90a;gfx1030"
  expect_shown docs/howto/check-an-unmodified-project.md "$(grep rocmprobe: <<< "$out")"
}

# expect_built_without_rocm BACKEND [CMAKE ARGS...]
expect_built_without_rocm() {
  fake_machine - -
  succeeds cmake -S "$recipes/backends" -B build -DBACKEND="$1" "${@:2}"
  expect_eq "" "$err"
  expect_lacks "$out" "rocmprobe:"
  expect_lacks "$(< build/CMakeCache.txt)" ROCmProbe_ CMAKE_HIP_ GPU_TARGETS
  succeeds cmake --build build
  expect_has "$(nm -D build/libfill.so)" "T fill"
}

test_the_cpu_backend_needs_no_rocm() {
  expect_built_without_rocm CPU
  fails cmake build -DBACKEND=ROCm
  expect_has "$err" "rocmprobe:" ROCM_PATH
  fails cmake build -DBACKEND=rocm
  expect_has "$err" "give CPU, CUDA or ROCm"
}

test_the_cuda_backend_needs_no_rocm() {
  # A stand-in for CMake's CUDA language, which hands the sources to the C++ compiler.
  mkdir cuda
  cat > cuda/CMakeDetermineCUDACompiler.cmake << 'END'
set(CMAKE_CUDA_COMPILER "${CMAKE_CXX_COMPILER}" CACHE FILEPATH "")
set(CMAKE_CUDA_COMPILER_ENV_VAR CUDACXX)
file(WRITE "${CMAKE_PLATFORM_INFO_DIR}/CMakeCUDACompiler.cmake" "")
END
  cat > cuda/CMakeCUDAInformation.cmake << 'END'
set(CMAKE_CUDA_COMPILE_OBJECT "<CMAKE_CUDA_COMPILER> -fPIC -c <SOURCE> -o <OBJECT>")
set(CMAKE_CUDA_COMPILE_WHOLE_COMPILATION "${CMAKE_CUDA_COMPILE_OBJECT}")
set(CMAKE_CUDA_CREATE_SHARED_LIBRARY "<CMAKE_CUDA_COMPILER> -shared <OBJECTS> -o <TARGET>")
set(_CMAKE_CUDA_WHOLE_FLAG -c)
set(CMAKE_CUDA_OUTPUT_EXTENSION .o)
END
  touch cuda/CMakeTestCUDACompiler.cmake
  expect_built_without_rocm CUDA -DCMAKE_MODULE_PATH="$PWD/cuda" -DCMAKE_CUDA_ARCHITECTURES=OFF
  expect_has "$out" "Building CUDA object"
}

test_choosing_a_prebuilt_library() {
  fake_machine 10.1.0 7.16.26385
  expect_has "$(cmake -P "$recipes/aotriton.cmake")" "aotriton-rocm10.1.tar.gz needs libamdhip64.so.7" "fits: TRUE"
  fake_machine 7.0.0 6.5.50421
  expect_has "$(cmake -P "$recipes/aotriton.cmake")" "aotriton-rocm7.0.tar.gz needs libamdhip64.so.6" "fits: FALSE"
}

test_a_pytorch_extension() {
  # Stand-ins that show what they were given. tests/stacks/pytorch.sh goes on to a real build.
  mkdir -p site/torch/utils
  touch site/torch/__init__.py
  printf "__version__ = '2.9.0+rocm7.0'\nhip = '7.0.51831'\n" > site/torch/version.py
  printf 'BuildExtension = None\ndef CUDAExtension(*_, define_macros): return define_macros\n' > site/torch/utils/cpp_extension.py
  printf 'import os\ndef setup(ext_modules, **_): print(os.environ["PYTORCH_ROCM_ARCH"], ext_modules)\n' > site/setuptools.py
  # shellcheck disable=SC2016
  echo 'message(FATAL_ERROR "Torch sees $ENV{ROCM_PATH} $ENV{PYTORCH_ROCM_ARCH}")' > site/TorchConfig.cmake
  make_module site
  export PYTHONPATH=$PWD/site

  fake_machine 7.0.2 7.0.51831
  succeeds python3 "$recipes/torch-extension/setup.py"
  expect_has "$out" "gfx942;gfx950 [[('HAS_OCP_FP8', '1')]]"
  fails configure -S "$recipes/torch-extension" -DTorch_DIR="$PWD/site"
  expect_has "$err" "Torch sees /opt/rocm gfx942;gfx950"
  fake_machine 7.2.4 7.2.53211
  fails python3 "$recipes/torch-extension/setup.py"
  expect_has "$err" "was built for ROCm 7.0"
}

test_moving_ci_to_a_new_rocm() {
  fake_machine 10.1.0 7.16.26385
  export INDEX_URL=https://example.org/whl/nightly/rocm10.1 ROCM_PIN=10.1 IMAGE=example/builder:rocm10.1
  succeeds "$recipes/check-pins.sh"
  INDEX_URL=${INDEX_URL%1}0 exits 1 "$recipes/check-pins.sh"
  expect_has "$err" nightly/rocm10.0
}

test_the_github_workflow() {
  pack_the_install
  cmake_project NONE <<< $'enable_testing()\nfind_package(ROCmProbe REQUIRED)\nrocmprobe_add_test(NAME gpu COMMAND true)'
  fake_machine 7.0.1 7.0.51831 gfx942
  succeeds run_job "$recipes/gpu-job.yml"
  expect_has "$out" "building with HIP 7.0.51831" "100% tests passed"
  # Even with the check of the GPU left out, the job does not pass by skipping every test.
  rm -r machine/dev/kfd build
  grep -v 'device: ' "$recipes/gpu-job.yml" > unchecked.yml
  fails run_job unchecked.yml
  expect_has "$out" "ROCMPROBE_REQUIRE_GPU is on"
  for machine in "7.0.1 7.0.51831 gfx90a" "7.0.2 7.0.51831 gfx942"; do
    # shellcheck disable=SC2086
    fake_machine $machine
    fails run_job "$recipes/gpu-job.yml"
    expect_has "$err" "::error title=rocmprobe requirement-unmet::"
  done
}

test_checking_a_release_from_python() {
  need_program clang++-22
  make_module site
  export PYTHONPATH=$PWD/site
  fake_machine 7.2.4 7.2.53211
  exits 1 python3 "$recipes/release_check.py"
  mkdir dist
  hip k.so gfx942
  python3 -m zipfile -c dist/k.whl k.so
  exits 1 python3 "$recipes/release_check.py"
  expect_has "$err" "not released" "k.so has no code for gfx950"
  hip k.so gfx942,gfx950
  python3 -m zipfile -c dist/k.whl k.so
  succeeds python3 "$recipes/release_check.py"
  expect_has "$out" "built with HIP [7, 2, 53211] gfx942 has fp8 fnuz gfx950 has fp8 ocp"
}

test_packaging_with_no_gpu() {
  need_program clang++-22
  fake_machine 6.4.3 6.4.43484
  unset ROCMPROBE_SYSROOT
  mkdir package
  hip package/k.so gfx90a,gfx942,gfx12-generic
  succeeds "$recipes/package.sh" machine package
  expect_has "$err" "gfx950 is not built"
  exits 1 "$recipes/package.sh" "$ROCMPROBE_SOURCE/examples/sample-mi355x" package
  expect_has "$err" "has no code for gfx950"
}

# follow PAGE: runs the shell commands that this how-to shows.
follow() {
  rm -rf blocks
  extract_blocks sh "$ROCMPROBE_SOURCE/docs/howto/$1.md"
  bash -e blocks/001
}

test_checking_a_release() {
  need_program clang++-22
  mkdir dist
  hip k.so gfx942
  tar czf dist/k.tar.gz k.so
  exits 1 follow check-a-release
  hip k.so gfx942,gfx950
  tar czf dist/k.tar.gz k.so
  succeeds follow check-a-release
}

test_finding_why_a_python_environment_fails() {
  mkdir -p .venv/lib/python3.12/site-packages/torch
  touch .venv/pyvenv.cfg .venv/lib/python3.12/site-packages/torch/__init__.py
  printf "__version__ = '2.9.0+cu128'\ncuda = '12.8'\nhip = None\n" > .venv/lib/python3.12/site-packages/torch/version.py
  echo gfx942 > gpus.txt
  ROCMPROBE_DEVICES_FROM=gpus.txt exits 1 follow find-why-a-python-environment-fails
  expect_has "$err" "is built for CUDA" "an index for ROCm"
}

test_the_release_job() {
  need_program clang++-22
  hip k-1.0/lib/libk.so.1.0 gfx90a,gfx942
  hip k-1.1/lib/libk.so.1.1 gfx942,gfx950
  mkdir bin
  # shellcheck disable=SC2016
  printf '#!/bin/sh\n[ $2 = create ] && touch published || { mkdir -p last && tar czf last/k-1.0.tar.gz k-1.0; }\n' > bin/gh
  printf '#!/bin/sh\nmkdir -p dist && tar czf dist/k-1.1.tar.gz k-1.1\n' > bin/make
  chmod +x bin/*
  pack_the_install
  fake_machine - -
  export PATH=$PWD/bin:$PATH GITHUB_REF_NAME=v1.1
  exits 1 run_job "$recipes/release-job.yml"
  expect_has "$(< summary.md)" "audit: failed" "| LOST gfx90a | dist/k-1.1.tar.gz!k-1.1/lib/libk.so.1.1 |"
  [[ ! -e published ]]
  hip k-1.1/lib/libk.so.1.1 gfx90a,gfx942,gfx950
  succeeds run_job "$recipes/release-job.yml"
  [[ -e published ]]
}

test_the_sizes_in_a_wheel() {
  need_program clang++-22
  hip large.so gfx950 -DMANY
  hip small.so gfx942,gfx950
  python3 -m zipfile -c w.whl small.so large.so
  succeeds "$recipes/wheel-sizes.sh" w.whl
  expect_has "$out" "Architecture Bytes Size Share"
  expect_has "$(tail -n 3 <<< "$out" | head -n 1)" "gfx950 w.whl!large.so"
}

test_invalid_device_function() {
  need_program clang++-22
  fake_machine 7.2.4 7.2.53211 gfx1036 gfx1201
  runtime machine/opt/venv 7.2.53211
  gpu_library machine/opt/venv/k.so gfx942,gfx1201 "$runtime"
  exits 1 "$recipes/diagnose.sh" /opt/venv
  expect_has "$out" "k.so has no gfx1036"
  expect_has "$err" "hide the integrated gfx1036 with HIP_VISIBLE_DEVICES=1"
  HIP_VISIBLE_DEVICES=1 succeeds "$recipes/diagnose.sh" /opt/venv
  ROCMPROBE_SYSROOT="" exits 1 "$recipes/check-image.sh" machine
  expect_has "$out" "k.so has gfx942" "k.so has no gfx950"
}

test_cannot_read_tensile_library() {
  need_program clang++-22
  fake_machine 7.2.4 7.2.53211 gfx1201
  rocblas machine/opt/rocm/lib gfx1100,gfx1201 gfx1100,gfx1201
  runtime machine/venv 7.2.53211
  rocblas machine/venv gfx1100,gfx1201 gfx1100 "$runtime"
  exits 1 "$recipes/check-rocblas.sh" /venv
  expect_has "$out" "5.2 gfx1100 gfx1201" "has no kernels for gfx1201 in /venv/rocblas/library"
}

run_test "$@"
