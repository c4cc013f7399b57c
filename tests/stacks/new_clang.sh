#!/usr/bin/env bash
# The audit, and the helper that rocmprobe_verify runs, on all that clang $CLANG of the rocm7 stack writes.
# shellcheck disable=SC2016 # the commands are expanded in the chroot
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/audit/samples.bash
source "$(dirname "$0")/../audit/samples.bash"

# build 'COMMANDS': runs them in the chroot, with the functions of samples.bash.
build() {
  in_chroot rocm7 "export CLANG=$CLANG PATH=/usr/lib/llvm-$CLANG/bin:\$PATH; source '$samples_dir/samples.bash'; $1"
}

# expect_both_read FILE 'ARCHS CODE_OBJECTS BUNDLES'
expect_both_read() {
  local helper
  helper=$(find "$ROCMPROBE_PREFIX" -type f -name rocmprobe-cmake)
  expect_eq "$1 $2" "$1 $(listing "$1")"
  cp "$1" linked
  succeeds "$helper" audit protocol=2 folder=. EXPECT=gfx942 file=linked
  exits 1 "$helper" audit protocol=2 folder=. EXPECT=gfx1100 file=linked
}

test_hip_objects_and_libraries() {
  build 'archs=gfx942,gfx950
    hip plain.o $archs; hip packed.o $archs --offload-compress
    hip rdc.o $archs -fgpu-rdc; hip packed-rdc.o $archs -fgpu-rdc --offload-compress; hip part.o gfx942 -fgpu-rdc
    hip rdc.so $archs -fgpu-rdc; hip fault.so $archs -DFAULT --offload-compress; hip bundle.co $archs
    llvm-ar rc static.a rdc.o packed-rdc.o'
  for file in plain.o packed.o rdc.o packed-rdc.o rdc.so fault.so bundle.co; do expect_both_read $file "gfx942,gfx950 2 1"; done
  expect_both_read static.a "gfx942,gfx950 4 2"
  ld -r part.o rdc.o -o joined.o
  expect_both_read joined.o "gfx942,gfx950 3 2"
  cc -shared plain.o part.o -Wl,--allow-multiple-definition -o dropped.so
  exits 1 rocmprobe audit dropped.so --expect gfx942
  expect_has "$err" "-fgpu-rdc --hip-link"
  succeeds rocmprobe audit plain.o packed.o rdc.so --kernels
  expect_has "$out" "9 kernels checked"
  exits 1 rocmprobe audit fault.so --kernels
}

test_windows_files() {
  build 'archs=gfx942,gfx950
    hip k.obj $archs --offload-compress; hip fault.obj $archs -DFAULT; hip rdc.obj $archs -fgpu-rdc
    dll k.dll k.obj; dll fault.dll k.obj fault.obj; rdc_dll rdc.dll $archs rdc.obj; llvm-lib /out:k.lib k.obj rdc.obj'
  for file in k.obj rdc.obj k.dll rdc.dll; do expect_both_read $file "gfx942,gfx950 2 1"; done
  expect_both_read k.lib "gfx942,gfx950 4 2"
  succeeds rocmprobe audit k.obj k.dll rdc.dll --kernels
  expect_has "$out" "9 kernels checked"
  exits 1 rocmprobe audit fault.dll --kernels
}

test_openmp_offload() {
  printf 'void run(int* p) {\n#pragma omp target map(p[0:1])\n  *p = 1;\n}\n' > k.c
  build 'flags=(-O1 -fPIC -fopenmp --offload-arch=gfx942 --offload-arch=gfx950 -nogpulib -nogpuinc)
    clang "${flags[@]}" -c k.c -o k.o
    clang "${flags[@]}" -shared -nostdlib -Xoffload-linker --unresolved-symbols=ignore-all k.o -o k.so'
  for file in k.o k.so; do expect_both_read $file "gfx942,gfx950 2 1"; done
  succeeds rocmprobe audit k.so --kernels
  expect_has "$out" "1 kernel checked"
}

test_device_bitcode_and_a_processor_outside_the_table() {
  echo 'int f() { return 1; }' > f.c
  build 'clang --target=amdgcn-amd-amdhsa -mcpu=gfx942 -nogpulib -emit-llvm -c f.c -o device.bc; hip k.hsaco gfx801'
  succeeds rocmprobe audit . --expect gfx801
}

run_test "$@"
