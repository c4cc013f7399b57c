#!/usr/bin/env bash
# rocmprobe audit reads a release as it ships: tarballs, packages and images.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/audit/samples.bash
source "$(dirname "$0")/samples.bash"

# A library under three names, a pool, and documentation.
make_tree() {
  need_program clang++-22
  hip tree/usr/lib/libk.so.1 gfx942,gfx950 -s --offload-compress
  hip tree/usr/lib/kernels/é-gfx942.hsaco gfx942
  ln -s libk.so.1 tree/usr/lib/libk.so
  ln tree/usr/lib/libk.so.1 tree/usr/lib/libk.so.1.0
  mkdir -p tree/usr/share/doc
  echo news | gzip > tree/usr/share/doc/changelog.gz
}

# The text, and the JSON's findings, without the name of the PATH.
answer() {
  {
    rocmprobe audit "$1" --expect gfx942,gfx950 --kernels --sizes 2>&1 || echo "exit $?"
    rocmprobe audit "$1" --expect gfx942,gfx950 --format json || echo "exit $?"
  } | sed "s|$1[/!]||g"
}

test_a_package_gives_the_same_answer_as_its_folder() {
  make_tree
  local wanted
  wanted=$(answer tree)
  expect_has "$wanted" "MISSING gfx950 in usr/lib/kernels/é-gfx942.hsaco" "3 code objects in 2 bundles, in 2 of 3 files" "exit 1"
  for format in gnu pax ustar v7; do tar --format=$format -C tree -cf $format.tar .; done
  for compressor in gzip xz zstd pzstd 'bzip2 -1'; do $compressor -c < gnu.tar > "release.${compressor% *}"; done
  { head -c 3000 pax.tar | gzip && tail -c +3001 pax.tar | gzip; } > two-streams.tgz
  for compression in none gzip xz zstd; do deb $compression.deb tree -Z$compression; done
  mkdir conda
  zstd -q gnu.tar -o conda/pkg-k-1-0.tar.zst
  (cd conda && write_sample zip store ../k-1-0.conda pkg-k-1-0.tar.zst)
  for file in ./*.tar release.* two-streams.tgz ./*.deb k-1-0.conda; do expect_eq "$wanted" "$(answer "$file")"; done
  need_program rpmbuild
  for payload in w.ufdio w6.gzdio w6.xzdio w3.zstdio w1.bzdio; do
    rpm_package k.rpm tree $payload
    expect_eq "$wanted" "$(answer k.rpm)"
  done
}

test_a_package_with_only_host_code_is_named() {
  need_program clang++-22
  hip k.so gfx942
  mkdir dist
  tar cf dist/good.tar k.so
  tar cf dist/cpu.tar -C "$(dirname "$(command -v tar)")" tar
  echo 'int f(void) { return 1; }' > cpu.c
  clang-22 --target=x86_64-pc-windows-msvc -c cpu.c -o cpu.obj
  tar cf dist/windows.tar cpu.obj
  succeeds rocmprobe audit dist --expect gfx942
  expect_has "$err" "warning:" dist/cpu.tar dist/windows.tar "binaries, but no GPU code"
  exits 1 rocmprobe audit dist/* --expect gfx942
}

test_a_binary_in_a_folder_that_lost_all_its_gpu_code_is_seen_beside_a_leftover() {
  need_program clang++-22
  hip old/libk.so.1 gfx942
  cp -r old new
  cp "$(command -v tar)" new/libk.so.2
  exits 1 rocmprobe audit new --baseline old
  expect_has "$out" "LOST gfx942 in new/libk.so.2"
}

test_a_single_compressed_file_is_the_file_inside() {
  need_program clang++-22
  hip k.so gfx942
  for compressor in gzip xz zstd bzip2; do
    $compressor -c < k.so > packed
    succeeds rocmprobe audit packed --expect gfx942 --kernels
    exits 1 rocmprobe audit packed --expect gfx950
  done
}

test_a_sparse_member_is_read() {
  need_program clang++-22
  hip k.co gfx942
  cp k.co sparse.co
  truncate -s 1M sparse.co
  cat k.co >> sparse.co
  for format in gnu pax; do
    tar --sparse --format=$format -cf k.tar sparse.co
    (($(stat -c %s k.tar) < 100000)) || skip "this file system has no holes"
    expect_eq "gfx942 2 2" "$(listing k.tar)"
  done
}

test_a_wrong_checksum_is_no_pass() {
  need_program clang++-22
  hip k.so gfx942
  tar cf k.tar k.so
  gzip -c k.tar | head -c -8 > k.tgz
  gzip -c k.so | tail -c 8 >> k.tgz
  zstd -c k.tar | head -c -4 > k.tzst
  printf 1234 >> k.tzst
  for file in k.tgz k.tzst; do
    exits 3 rocmprobe audit $file --expect gfx950
    expect_has "$err" "$file is damaged"
  done
}

test_an_image_is_the_tree_that_its_layers_make() {
  need_program clang++-22
  hip 1/opt/libk.so gfx906
  mkdir -p 2/opt docker/a docker/b docker/c
  cp 1/opt/libk.so 1/opt/libold.so
  hip 2/opt/libk.so gfx942,gfx950
  touch 2/opt/.wh.libold.so
  tar -C 1 -czf docker/c/layer.tar opt
  tar -C 2 -czf docker/a/layer.tar opt
  tar -cf docker/b/layer.tar -T /dev/null
  echo '[{"Config": "c.json", "RepoTags": ["k:1"], "Layers": ["c/layer.tar", "b/layer.tar", "a/layer.tar"]}]' > docker/manifest.json
  write_sample oci oci docker/{c,b,a}/layer.tar
  tar -C docker -cf docker.tar .
  tar -C oci -cf oci.tar .
  gzip -k docker.tar
  mkdir dist
  cp -r oci dist/image
  for image in docker docker.tar docker.tar.gz oci oci.tar dist; do
    succeeds rocmprobe audit $image --expect gfx950 --kernels --strict
    expect_has "$out" "opt/libk.so holds gfx942, gfx950 2 code objects"
  done
  exits 1 rocmprobe audit oci.tar --expect gfx906
  expect_has "$err" "oci.tar!opt/libk.so has no code for gfx906"
  exits 1 rocmprobe audit oci.tar --expect gfx950 --ignore 'oci.tar!opt/*'
}

test_no_cut_package_passes_and_no_changed_header_crashes() {
  need_program rpmbuild
  need_program clang++-22
  hip tree/a.co gfx942 --offload-compress
  cp tree/a.co tree/b.co
  tar -b 1 -C tree -cf k.tar a.co b.co
  for compressor in gzip xz zstd bzip2; do $compressor -1 -c < k.tar > k.$compressor; done
  deb k.deb tree -Zgzip
  rpm_package k.rpm tree w.ufdio
  echo '[{"Layers": ["k.gzip"]}]' > manifest.json
  tar -b 1 -cf image.tar k.gzip manifest.json
  succeeds "$ROCMPROBE_BUILD/tests/audit/damage_samples" k.tar k.{gzip,xz,zstd,bzip2} k.deb k.rpm image.tar
}

test_names_never_reach_the_disk() {
  need_program clang++-22
  hip k.so gfx942
  head -c 5M /dev/zero >> k.so
  mkdir temp
  tar -P --transform "s|^|$PWD/../../escaped-|" -czf k.tgz k.so
  need_program strace
  TMPDIR=$PWD/temp ASAN_OPTIONS=detect_leaks=0:${ASAN_OPTIONS-} succeeds strace -f -o trace -e trace=%file rocmprobe audit k.tgz --expect gfx942
  expect_lacks "$(< trace)" escaped
  expect_has "$(grep O_CREAT trace)" "$PWD/temp/rocmprobe-"
  expect_eq "" "$(ls -A temp)"
}

test_a_temporary_folder_that_fails_is_named_with_the_reason() {
  need_program clang++-22
  hip small.so gfx942
  { cat small.so && head -c 5M /dev/zero; } > large.so
  tar czf small.tgz small.so
  tar czf large.tgz large.so
  tar cf large.tar large.so
  TMPDIR=$PWD/absent succeeds rocmprobe audit small.tgz large.tar --expect gfx942
  TMPDIR=$PWD/absent exits 3 rocmprobe audit large.tgz --expect gfx942
  expect_has "$err" "large.tgz!large.so cannot be unpacked to the temporary folder $PWD/absent: No such file" TMPDIR
  unshare --mount --map-root-user true || skip "this user cannot mount"
  mkdir temp
  while read -r options reason; do
    TMPDIR=$PWD/temp exits 3 unshare --mount --map-root-user sh -c \
      "mount -t tmpfs -o $options tmpfs temp && exec rocmprobe audit large.tgz --expect gfx942"
    expect_has "$err" "$reason"
  done << 'END'
size=1m No space left on device
ro Read-only file system
END
}

test_a_bomb_is_refused_under_a_memory_cap() {
  need_program clang++-22
  hip dist/k.so gfx942
  head -c 128M /dev/zero | zstd -q > zeros.zst
  : > empty.so
  tar -b 1 -cf empty.tar empty.so
  python3 - << 'END'
import pathlib, subprocess, tarfile, zipfile
def zstd(data): return subprocess.check_output(["zstd", "-q"], input=data)
zeros, empty = pathlib.Path("zeros.zst").read_bytes(), pathlib.Path("empty.tar").read_bytes()
def header(size, **pax):
    member = tarfile.TarInfo("k")
    member.size, member.pax_headers = size, pax
    return zstd(member.tobuf())
pathlib.Path("dist/stream").write_bytes(zstd(zstd(header(15 << 30) + zeros * 5000)))
pathlib.Path("name").write_bytes(zstd(b"070701" + b"0" * 88 + b"0400000000000000") + zeros)
sparse = header(1 << 30, **{"GNU.sparse.major": "1", "GNU.sparse.minor": "0"})
pathlib.Path("holes").write_bytes(sparse + zstd(b"200000000\n" + b"0\n" * 10000000))
pathlib.Path("dist/members").write_bytes(zstd(zstd(empty[:512] * 10000) * 5000))
inner = b""
for level in range(4):
    with zipfile.ZipFile("dist/nested.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for n in range(100):
            archive.writestr(f"{n}.zip", inner)
    inner = pathlib.Path("dist/nested.zip").read_bytes()
END
  local cap=(prlimit --as=400000000)
  [[ -z ${ASAN_OPTIONS-} ]] || cap=() # ASan maps terabytes
  for bomb in stream members nested.zip; do
    exits 3 "${cap[@]}" rocmprobe audit dist/$bomb dist/k.so --expect gfx942
    expect_has "$err" "dist/$bomb unpacks to more than the limit of 1,000 times its size plus 1 GiB"
    expect_has "$out" "ok dist/k.so"
  done
  exits 3 "${cap[@]}" rocmprobe audit dist --expect gfx942
  expect_has "$err" "unpacks to more than the limit"
  for bomb in name holes; do
    exits 3 rocmprobe audit $bomb
    # libarchive 3.8 has a lower limit of its own for a name.
    [[ $bomb == name && $err == *"pathname exceeds 1 megabyte"* ]] ||
      expect_has "$err" "$bomb has more than the limit of 16 MiB between two members"
  done
}

test_the_output_is_the_same_on_one_core() {
  need_program clang++-22
  (($(nproc) > 1)) || skip "there is one core"
  hip a.o gfx942,gfx950 --offload-compress
  hip b.o gfx942 --offload-compress -DFAULT
  mkdir dist
  # shellcheck disable=SC2046
  clang++-22 -shared -Wl,--allow-multiple-definition $(printf 'a.o b.o a.o %.0s' {1..20}) -o dist/0.so
  for n in {1..12}; do cp dist/0.so "dist/$n.so"; done
  head -c 9000 dist/0.so > dist/5.so
  LC_ALL=C sed -i 's/\x28\xb5\x2f\xfd/ZSTD/g' dist/7.so
  write_sample zip store dist/k.whl dist/*.so
  exits 1 taskset -c "$(taskset -pc $$ | grep -oP ': \K\d+')" rocmprobe audit dist --expect gfx950 --kernels --format json
  local wanted=$out
  expect_eq 26 "$(jq '.files | length' <<< "$out")"
  for _ in 1 2 3; do
    exits 1 rocmprobe audit dist --expect gfx950 --kernels --format json
    expect_eq "$wanted" "$out"
  done
}

run_test "$@"
