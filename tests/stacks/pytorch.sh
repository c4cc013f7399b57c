#!/usr/bin/env bash
# The PyTorch recipe's CMake build, against PyTorch's own LoadHIP.cmake and a complete ROCm 7.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# Debian's PyTorch is for CPUs, so its package never includes LoadHIP.cmake. ./torch is a package that does.
write_torch_package() {
  local library
  mkdir torch
  cp "$ROCM_STACKS"/libtorch/files/usr/lib/*/cmake/Caffe2/public/{utils,LoadHIP}.cmake torch
  cat > torch/TorchConfig.cmake << 'END'
include("${CMAKE_CURRENT_LIST_DIR}/utils.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/LoadHIP.cmake")
add_library(torch INTERFACE IMPORTED)
target_link_libraries(torch INTERFACE hip::host roc::rocblas)
END
  # An empty package stands in for each one that it requires and the chroot lacks.
  local required
  lines_of required sed -nE 's/^ *find_package_and_print_version\(([a-z0-9_-]+) REQUIRED.*/\1/p' torch/LoadHIP.cmake
  for library in "${required[@]}"; do
    compgen -G "$ROCM_STACKS/rocm7/usr/lib/*/cmake/$library" > /dev/null || touch "torch/$library-config.cmake"
  done
}

test_the_extension_holds_the_gates_architectures() {
  write_torch_package
  cp -r "$ROCMPROBE_SOURCE/examples/recipes/torch-extension" source
  # shellcheck disable=SC2016
  succeeds in_chroot rocm7 'cmake -S source -B build -G Ninja -DROCMPROBE_STRICT=ON -DCMAKE_PREFIX_PATH="$PWD/torch"'
  expect_has "$err" "Building PyTorch for GPU arch: gfx942;gfx950"
  # What LoadHIP.cmake has cached is not taken for the user's setting.
  sed -i 's/DEFAULT gfx942/DEFAULT gfx90a/' source/CMakeLists.txt
  succeeds in_chroot rocm7 'cmake build && cmake --build build'
  expect_eq "gfx90a gfx950" "$(archs_in build/librelu.so)"
}

run_test "$@"
