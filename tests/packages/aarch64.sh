#!/usr/bin/env bash
# The cross build for aarch64, run under qemu.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/audit/samples.bash
source "$(dirname "$0")/../audit/samples.bash"

on_arm() {
  qemu-aarch64 -L /usr/aarch64-linux-gnu build/bin/rocmprobe "$@"
}

# Optimising would only make the test slow.
test_it_compiles_and_answers_as_this_machines_build_does() {
  succeeds cmake -S "$ROCMPROBE_SOURCE" -B build -G Ninja -DCMAKE_BUILD_TYPE=None -DROCMPROBE_BUILD_TESTS=OFF \
    -DROCMPROBE_WERROR=ON -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ -DCMAKE_FIND_ROOT_PATH="$ROCM_STACKS/aarch64" \
    -DCMAKE_FIND_ROOT_PATH_MODE_{LIBRARY,INCLUDE,PACKAGE}=ONLY
  succeeds cmake --build build --parallel "$(nproc)"
  expect_has "$(readelf -h build/bin/rocmprobe)" AArch64

  fake_machine 7.2.4 7.2.53211 gfx950
  succeeds on_arm check --rocm 7.2 --device gfx950 --fp8 ocp
  exits 1 on_arm check --device gfx942

  hip lib/é.so gfx942,gfx950 --offload-compress
  hip lib/arm.o gfx942,gfx950 --target=aarch64-linux-gnu
  tar -cJf k.tar.xz lib
  python3 -m zipfile -c k.whl lib
  succeeds on_arm audit k.tar.xz k.whl --expect gfx942,gfx950 --format json
  expect_eq "$(rocmprobe audit k.tar.xz k.whl --expect gfx942,gfx950 --format json)" "$out"
  exits 1 on_arm audit k.whl --expect gfx1201
}

run_test "$@"
