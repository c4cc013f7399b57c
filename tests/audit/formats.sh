#!/usr/bin/env bash
# rocmprobe audit finds the GPU code in every kind of file.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/audit/samples.bash
source "$(dirname "$0")/samples.bash"

test_every_format() {
  need_program clang++-22
  make_every_format
  for file in plain.o compressed.o v2.o rdc.o new-rdc.o new.o rdc.so new-rdc.so bundle.co v1.co zlib.co; do
    expect_eq "$file gfx942,gfx950 2 1" "$file $(listing $file)"
  done
  write_sample ccob 1 zlib bundle.co v1-zlib.co
  cat v1.co v1-zlib.co > both-v1.co
  cp mixed.so misnamed.txt
  for file in mixed.so headless.so static.a deflate.whl zip64.whl stored.whl both-v1.co misnamed.txt; do
    expect_eq "$file gfx942,gfx950 4 2" "$file $(listing $file)"
  done
}

test_a_bare_code_object_states_its_features() {
  need_program clang++-22
  for target in gfx90a:xnack+ gfx942:sramecc+:xnack- gfx950 gfx11-generic gfx801; do
    hip k.hsaco $target
    expect_eq "$target 1 1" "$(listing k.hsaco)"
  done
}

test_the_table_s_elf_numbers_are_clang_s() {
  need_program clang++-22
  local known arch
  known=$(clang++-22 --target=amdgcn-amd-amdhsa -nogpulib --print-supported-cpus 2>&1)
  touch empty.s
  for arch in $(rocmprobe archs --format json | jq -r '.archs[].arch' | grep -xFf <(tr -d '\t ' <<< "$known")); do
    llvm-mc-22 -triple amdgcn-amd-amdhsa -mcpu "$arch" --amdhsa-code-object-version=6 -filetype obj empty.s -o k.hsaco
    expect_eq "$arch 1 1" "$(listing k.hsaco)"
  done
  [[ $arch == gfx12-generic ]]
}

test_what_holds_no_gpu_code() {
  need_program clang++-22
  hip k.so gfx950
  objcopy --only-keep-debug k.so k.debug
  clang++-22 -x c++ --target=amdgcn-amd-amdhsa -nogpulib -emit-llvm -c - -o device.bc <<< 'int f() { return 1; }'
  cp "$(command -v rocmprobe)" headless
  write_sample headless headless
  for file in k.debug device.bc headless "$(command -v rocmprobe)" "$samples_dir/sample.hip"; do
    expect_eq " 0 0" "$(listing "$file")"
    exits 1 rocmprobe audit "$file" --expect gfx950
  done
  expect_has "$err" "audit the folder of its libraries"
  succeeds rocmprobe audit . --expect gfx950
}

test_what_cannot_be_read_is_never_a_pass() {
  need_program clang++-22
  mkdir folder
  hip folder/good.so gfx950
  hip lto.o gfx950 -flto
  head -c 6000 folder/good.so > cut.so
  : > empty.so
  : > empty.whl
  truncate -s 9000 zeros.so
  gzip -c folder/good.so | head -c -1 > packed.so.gz
  ar rcT thin.a lto.o
  objcopy --remove-section .hip_fatbin folder/good.so gutted.so
  write_sample zip store flipped.whl folder/good.so
  LC_ALL=C sed -i 's/run_folder/RUN_folder/' flipped.whl
  cp folder/good.so 0.so
  for level in 1 2 3 4 5; do write_sample zip store $level.so $((level - 1)).so; done
  succeeds rocmprobe audit 4.so --expect gfx950
  while read -r file words; do
    cp "$file" folder
    exits 3 rocmprobe audit folder --expect gfx950
    expect_has "$err" "$file" "$words"
    exits 1 rocmprobe audit folder --expect gfx1100
    rm "folder/$file"
  done << 'END'
lto.o bitcode
cut.so damaged
empty.so damaged
empty.whl damaged
zeros.so zeros
packed.so.gz cut short
thin.a thin archive
gutted.so does not hold
flipped.whl CRC
5.so limit of 4
END
  exits 2 rocmprobe audit absent.so
  ln -s libgone.so.1 folder/libgone.so
  succeeds rocmprobe audit folder --expect gfx950
  expect_has "$err" "warning: folder/libgone.so is a link that leads nowhere"
}

test_a_folder_with_links_is_read_once() {
  need_program clang++-22
  mkdir -p tree/lib outside
  hip tree/lib/libk.so.1 gfx942
  hip outside/other.so gfx942
  hip sibling.so gfx90a
  ln -s libk.so.1 tree/lib/libk.so
  ln -s .. tree/lib/up
  ln -s .. tree/above
  ln -s loop tree/loop
  ln -s ../outside tree/out
  ln -s ../outside tree/out-again
  ln -s . outside/self
  ln tree/lib/libk.so.1 tree/second-name.so
  mkfifo tree/pipe
  expect_eq "gfx942 2 2" "$(listing tree)"
  expect_has "$(rocmprobe audit tree)" tree/lib/libk.so.1
  exits 3 rocmprobe audit tree/pipe
}

test_a_link_to_a_folder_that_may_not_be_entered_is_no_broken_link() {
  need_program clang++-22
  local as_user=()
  ((EUID != 0)) || as_user=(setpriv '--bounding-set=-dac_override,-dac_read_search')
  hip tree/k.so gfx942
  mkdir -p private/lib
  ln -s ../private/lib tree/lib
  chmod 0 private
  run "${as_user[@]}" rocmprobe audit tree --expect gfx942
  chmod 755 private
  expect_eq 3 "$status"
  expect_has "$err" "tree/lib cannot be looked at: Permission denied"
}

test_a_wheel_s_names_never_reach_the_disk() {
  need_program clang++-22
  hip k.so gfx942
  python3 -c 'import zipfile; zipfile.ZipFile("w.whl", "w").writestr("../escaped\n::error::x.so", open("k.so", "rb").read())'
  mkdir temp
  TMPDIR=$PWD/temp exits 1 rocmprobe audit w.whl --expect gfx950
  expect_has "$err" 'w.whl!../escaped\n::error::x.so has no code'
  expect_eq "./k.so ./w.whl" "$(find . -type f | sort | xargs)"
  expect_eq "" "$(find .. -name 'escaped*')"
}

test_kpack() {
  need_program clang++-22
  mkdir -p lib .kpack
  hip a.o gfx942
  hip b.o gfx942
  clang++-22 -shared a.o b.o -o lib/libk.so
  write_sample split lib/libk.so lib/libk.so '../.kpack/k_@GFXARCH@.kpack'
  exits 3 rocmprobe audit lib/libk.so
  expect_has "$err" "ship separately"

  write_sample kpack .kpack/k_gfx942.kpack gfx942 lib/libk.so#0 lib/libk.so#1
  write_sample kpack .kpack/k_gfx950.kpack gfx950 lib/libk.so#0 lib/other.so#1
  expect_eq "gfx942,gfx950 3 2" "$(listing lib/libk.so)"
  succeeds rocmprobe audit . --expect gfx942
  exits 1 rocmprobe audit lib --expect gfx950
  exits 3 rocmprobe audit lib --expect gfx1100

  write_sample zip deflate host.whl lib/libk.so
  write_sample zip deflate device.whl .kpack/k_gfx942.kpack
  exits 3 rocmprobe audit host.whl --expect gfx942
  succeeds rocmprobe audit host.whl device.whl --expect gfx942
  succeeds rocmprobe audit device.whl --expect gfx942
  truncate -s -3 .kpack/k_gfx942.kpack
  exits 3 rocmprobe audit lib --expect gfx942
}

test_no_cut_passes_and_no_changed_header_crashes() {
  need_program clang++-22
  make_every_format
  write_sample kpack k.kpack gfx950 a#0
  hip k.hsaco gfx950
  write_sample aks2 k.aks2 k.hsaco k.hsaco
  succeeds "$ROCMPROBE_BUILD/tests/audit/damage_samples" plain.o compressed.o v2.o rdc.o new-rdc.o new-rdc.so mixed.so \
    headless.so static.a bundle.co v1.co zlib.co deflate.whl zip64.whl stored.whl k.kpack k.aks2
}

run_test "$@"
