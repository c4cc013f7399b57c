#!/usr/bin/env bash
# rocmprobe audit on what real tools write: odd tarballs, images of file systems, and code in a program's data.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/audit/samples.bash
source "$(dirname "$0")/samples.bash"

test_pixz_and_umoci() {
  need_program clang++-22
  need_program pixz
  need_program umoci
  hip k.so gfx942
  hip old.so gfx906
  tar cf - k.so | pixz > k.tar.xz
  succeeds rocmprobe audit k.tar.xz --expect gfx942 --strict
  umoci init --layout image
  umoci new --image image:1
  umoci insert --rootless --image image:1 old.so /opt/old.so
  umoci insert --rootless --image image:1 k.so /opt/k.so
  exits 1 rocmprobe audit image --expect gfx942
  umoci insert --rootless --image image:1 --whiteout /opt/old.so
  succeeds rocmprobe audit image --expect gfx942 --strict
  truncate -s -9 image/index.json
  exits 3 rocmprobe audit image --expect gfx942
  expect_has "$err" "image is a container image whose index.json is cut short"
}

test_an_image_of_a_file_system_is_named() {
  need_program clang++-22
  PATH=$PATH:/sbin
  need_program mke2fs
  hip dist/k.so gfx942
  mke2fs -q -t ext4 root.img 4M
  gzip -c root.img > dist/root.gz
  exits 3 rocmprobe audit dist --expect gfx942
  expect_has "$err" "dist/root.gz is an image of an ext2, ext3 or ext4 file system"
  succeeds rocmprobe audit dist --expect gfx942 --ignore root.gz
}

test_code_in_a_library_s_data_is_judged() {
  need_program clang++-22
  hip gfx942.hsaco gfx942
  hip gfx950.co gfx950 --offload-compress
  # The padding makes it a large file, which is searched only for what it imports.
  cat > load.c << 'END'
int hipModuleLoadData(void**, const void*);
const char padding[5 << 20] = {1};
const char first[] = {
#embed "gfx942.hsaco"
};
#ifdef BOTH
const char second[] = {
#embed "gfx950.co"
};
#endif
int load(void** module) { return hipModuleLoadData(module, first); }
END
  clang-22 -w -shared -fPIC -DBOTH load.c -o both.so
  succeeds rocmprobe audit both.so --expect gfx942,gfx950 --strict
  clang-22 -w -c --target=x86_64-pc-windows-msvc load.c -o one.obj
  printf '%s\n' 'LIBRARY amdhip64_7.dll' EXPORTS hipModuleLoadData > amdhip64.def
  llvm-dlltool-22 -m i386:x86-64 -d amdhip64.def -l amdhip64.lib
  dll one.dll one.obj
  clang-22 -w -c -fPIC load.c -o one.o
  for file in one.o one.obj one.dll; do expect_eq "$file gfx942 1 1" "$file $(listing $file)"; done

  hip kernels.o gfx942,gfx950
  clang-22 -shared kernels.o one.o -o mixed.so
  exits 1 rocmprobe audit mixed.so --expect gfx950
  expect_has "$err" "gfx950 in 1 of its 2 bundles"
  succeeds rocmprobe audit mixed.so --expect gfx950 --allow-partial --kernels
}

test_ld_r_hides_no_source_file() {
  need_program clang++-22
  for driver in --offload-new-driver --no-offload-new-driver; do
    hip a.o gfx942 -fgpu-rdc $driver
    hip b.o gfx950 -fgpu-rdc $driver
    hip c.o gfx942 -fgpu-rdc $driver
    ld -r a.o b.o -o mixed.o
    exits 1 rocmprobe audit mixed.o --expect gfx942
    ld -r a.o c.o -o same.o
    succeeds rocmprobe audit same.o --expect gfx942
  done
}

test_no_cut_passes_and_no_changed_header_crashes() {
  need_program clang++-22
  hip a.co gfx942 --offload-compress
  cp a.co b.co
  write_sample rpm6 k.rpm a.co b.co
  hip k.hsaco gfx942
  write_sample kpack_code k.kpack zstd-per-kernel gfx942 k.hsaco
  succeeds "$ROCMPROBE_BUILD/tests/audit/damage_samples" k.rpm k.kpack
}

run_test "$@"
