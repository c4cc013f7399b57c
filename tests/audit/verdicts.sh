#!/usr/bin/env bash
# rocmprobe audit: --expect, --allow-partial, native and --kernels.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/audit/samples.bash
source "$(dirname "$0")/samples.bash"

test_every_bundle_must_serve_every_target() {
  need_program clang++-22
  hip a.o gfx942,gfx950
  hip a-long-name-for-ar.o gfx942
  clang++-22 -shared a.o a-long-name-for-ar.o -o k.so
  ar rc k.a a.o a-long-name-for-ar.o
  exits 1 rocmprobe audit k.so k.a --expect gfx942,gfx950,gfx1100
  expect_has "$out" "MISSING gfx950 in 1 of its 2 bundles, gfx1100 in k.so k.a holds gfx942, gfx950 (1 of 2 bundles)"
  expect_has "$err" "each of 2 files lacks gfx950 and gfx1100" "GPU_TARGETS='gfx942;gfx950;gfx1100'"
  exits 1 rocmprobe audit k.a --expect gfx950
  expect_has "$err" "gfx950 in 1 of its 2 bundles (first: a-long-name-for-ar.o)"
  succeeds rocmprobe audit k.so k.a --expect gfx950 --allow-partial
  exits 1 rocmprobe audit k.so --expect gfx1100 --allow-partial
  hip a.o gfx942,gfx950 -fgpu-rdc --offload-new-driver
  hip b.o gfx942 -fgpu-rdc --offload-new-driver
  ld -r a.o b.o -o joined.o
  exits 1 rocmprobe audit joined.o --expect gfx950
}

test_what_loads_where() {
  need_program clang++-22
  hip k.so gfx90a:xnack+,gfx942:sramecc+,gfx908:xnack-,gfx12-generic
  for target in gfx90a:xnack+ gfx942 gfx942:xnack+ gfx908 gfx1201 gfx12-generic gfx120X-all; do
    succeeds rocmprobe audit k.so --expect $target
  done
  for target in gfx90a gfx942:sramecc- gfx908:xnack+ gfx950 gfx1250 amdgcnspirv; do
    exits 1 rocmprobe audit k.so --expect $target
  done
  exits 2 rocmprobe audit k.so --expect ""
}

test_loose_code_objects_are_one_pool_for_each_path() {
  need_program clang++-22
  mkdir one two
  hip one/a.hsaco gfx942
  hip one/b.co gfx950
  hip two/c.hsaco gfx950
  succeeds rocmprobe audit one --expect gfx942,gfx950
  exits 1 rocmprobe audit one two --expect gfx942,gfx950
  hip one/fat.co gfx90a,gfx942
  exits 1 rocmprobe audit one --expect gfx942,gfx950
  expect_has "$err" "one/fat.co has no code for gfx950"
}

test_native_gives_a_verdict_for_each_gpu() {
  need_program clang++-22
  hip k.so gfx90a:xnack-,gfx1201
  fake_machine 7.0.2 7.0.51831 gfx1036 gfx1201 gfx90a
  exits 1 rocmprobe audit k.so --expect native
  expect_has "$out" "GPU 0 gfx1036 does not run" "GPU 1 gfx1201 does not run"
  expect_has "$err" "hide the integrated gfx1036 with HIP_VISIBLE_DEVICES=1,2" "GPU_TARGETS="
  HIP_VISIBLE_DEVICES=2,0 exits 1 rocmprobe audit k.so --expect native
  expect_has "$err" "HIP_VISIBLE_DEVICES=2;"
  export HIP_VISIBLE_DEVICES=1,2
  succeeds rocmprobe audit k.so --expect native
  HSA_XNACK=1 succeeds rocmprobe audit k.so --expect native # the driver refuses it beside a gfx1201
  printf '%s\n' gfx1201 gfx90a > saved
  HSA_XNACK=1 exits 1 rocmprobe audit k.so --expect native --format json --devices-from saved
  expect_eq "[true,false]" "$(jq -c '[.devices[].runs]' <<< "$out")"
  exits 3 rocmprobe audit k.so --expect native --devices-from none
  HIP_VISIBLE_DEVICES="" exits 1 rocmprobe audit k.so --expect native
}

test_kernels_in_every_kind_of_build() {
  need_program clang++-22
  while read -r file flags; do
    # shellcheck disable=SC2086
    hip "$file" gfx942,gfx950 $flags
    succeeds rocmprobe audit "$file" --kernels
    expect_has "$out" "3 kernels checked" # or 23, with MANY
    # shellcheck disable=SC2086
    hip "$file" gfx942,gfx950 $flags -DFAULT
    exits 1 rocmprobe audit "$file" --kernels
    expect_has "$err" "the kernel void scale<fnuz>(fnuz*), which its code for gfx950 lacks"
  done << 'END'
k.so -s -O0
k.so -s -O3 -DMANY
k.so -s -Os --offload-compress -fvisibility=hidden
k.so -s -Oz -fno-plt -DMANY
k.so -s -fuse-ld=lld -ffunction-sections -Wl,--gc-sections
k.so -s -Xarch_host -fcf-protection=full -Wl,-z,ibtplt
k.so -s -Wl,-z,pack-relative-relocs
k.so -s -fgpu-rdc --no-offload-new-driver
k.so -s -fgpu-rdc --offload-new-driver
k.so -s --offload-new-driver
k.o -O2
END
}

test_a_kernel_is_compared_with_its_own_bundle() {
  need_program clang++-22
  for size in -UMANY -DMANY; do
    hip good.o gfx942,gfx950 $size
    hip bad.o gfx942,gfx950 $size -DFAULT
    hip partial.o gfx942 $size
    clang++-22 -shared -s good.o partial.o -o good.so
    succeeds rocmprobe audit good.so --kernels
    clang++-22 -shared -s good.o bad.o partial.o -o bad.so
    write_sample zip deflate bad.whl bad.so
    ar rc bad.a good.o bad.o
    for file in bad.so bad.whl bad.a; do
      exits 1 rocmprobe audit $file --kernels --format json
      expect_eq '[["void scale<fnuz>(fnuz*)",["gfx950"]]]' "$(jq -c '[.files[].missing_kernels[] | [.name, .archs]]' <<< "$out")"
    done
  done
  for glob in scale 'scale<*' '*fnuz*' '_Z5scale*'; do
    succeeds rocmprobe audit bad.so --kernels --allow-kernel other --allow-kernel "$glob"
  done
  exits 1 rocmprobe audit bad.so --kernels --allow-kernel 'numbered*'
}

test_spirv_must_have_the_kernels_too() {
  need_program clang++-22
  hip k.so gfx942,amdgcnspirv -use-spirv-backend
  succeeds rocmprobe audit k.so --kernels --strict
  hip k.so gfx942,amdgcnspirv -use-spirv-backend -Xarch_amdgcnspirv -Dfnuz=other
  exits 1 rocmprobe audit k.so --kernels
  expect_has "$err" "scale<fnuz>(fnuz*), which its code for amdgcnspirv lacks"
}

test_a_wheel_that_was_built_with_hip_off_fails_in_a_folder_or_as_a_path() {
  need_program clang++-22
  hip k.so gfx942
  cp "$(command -v tar)" host.so
  mkdir dist
  write_sample zip store dist/k-1.0-cp311-cp311-linux_x86_64.whl k.so
  write_sample zip store dist/k-1.0+cpu-cp311-cp311-linux_x86_64.whl host.so
  tar czf dist/k-1.0.tar.gz --transform 's|.*|k-1.0/PKG-INFO|' -C "$samples_dir" sample.hip
  succeeds rocmprobe audit dist/* --expect gfx942
  expect_has "$err" "warning: dist/k-1.0+cpu"
  write_sample zip store dist/k-1.0-cp312-cp312-linux_x86_64.whl host.so
  exits 1 rocmprobe audit dist --expect gfx942
  expect_has "$out" "MISSING GPU code in dist/k-1.0-cp312"
  exits 1 rocmprobe audit dist/* --expect gfx942
  rm dist/k-1.0-cp311*
  exits 1 rocmprobe audit dist --expect gfx942
}

test_the_instances_of_one_template_are_one_error() {
  need_program clang++-22
  hip a.so gfx942,gfx950 -DMANY -DFAULT_IN_MANY
  exits 1 rocmprobe audit a.so --kernels
  expect_eq 1 "$(grep -c '^error' <<< "$err")"
  expect_has "$out" "MISSING kernels for gfx950"
  expect_has "$err" "a.so registers 20 instances of the kernel numbered, such as void numbered<"
  cp a.so b.so
  exits 1 rocmprobe audit a.so b.so --kernels
  expect_has "$err" "each of 2 files registers the kernel numbered, which its code for gfx950 lacks (a.so and b.so)"
}

test_host_code_that_cannot_be_read_is_no_alarm_and_no_pass() {
  need_program clang++-22
  hip headless.so gfx950 -DFAULT
  write_sample headless headless.so
  hip large.so gfx950 -DFAULT -Xarch_host -mcmodel=large
  hip arm.o gfx950 -DFAULT --target=aarch64-linux-gnu
  hip rdc.o gfx950 -fgpu-rdc
  hip loose.co gfx950
  for file in headless.so large.so arm.o rdc.o loose.co; do
    succeeds rocmprobe audit $file --expect gfx950
    exits 3 rocmprobe audit $file --kernels
  done
}

run_test "$@"
