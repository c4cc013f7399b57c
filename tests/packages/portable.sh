#!/usr/bin/env bash
# The packaged programs need only an old glibc. ROCMPROBE_PREFIX is the unpacked tarball.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/audit/samples.bash
source "$(dirname "$0")/../audit/samples.bash"

dist=$ROCMPROBE_SOURCE/build/dist
old_glibc=$ROCM_STACKS/portable/x86_64-conda-linux-gnu/sysroot/lib64
floor=2.28

unpack_all() {
  cp -r "$ROCMPROBE_PREFIX" tarball
  dpkg-deb -x "$dist"/*.deb deb
  python3 -m zipfile -e "$dist"/*.whl wheel
}

test_every_program_needs_at_most_the_floor_and_no_other_library() {
  local programs program newest needed library
  unpack_all
  lines_of programs grep -rlaP '\A\x7fELF' tarball deb wheel
  expect_eq 8 ${#programs[@]}
  for program in "${programs[@]}"; do
    newest=$(readelf -VW "$program" | grep -oP 'Name: \K\S+' | sort -uV | tail -n 1)
    dpkg --compare-versions "${newest#GLIBC_}" le $floor || fail "$program needs $newest"
    lines_of needed grep -oP '\(NEEDED\).*\[\K[^]]+' <(readelf -d "$program")
    for library in "${needed[@]}"; do
      [[ $library =~ ^(ld-linux-x86-64|libc|libdl|libm|libpthread)\.so ]] || fail "$program needs $library"
    done
    expect_lacks "$(readelf -d "$program")" RPATH RUNPATH
  done
  [[ $(dpkg-deb -f "$dist"/*.deb Depends) =~ ^libc6\ \(\>=\ ([0-9.]+)\)$ ]]
  dpkg --compare-versions "${BASH_REMATCH[1]}" le $floor
}

test_the_wheel_is_for_any_python_on_manylinux() {
  succeeds "$ROCM_STACKS/portable/bin/auditwheel" show "$dist"/rocmprobe-*-py3-none-manylinux_2_28_x86_64.whl
  [[ $out =~ \"manylinux_2_([0-9]+)_x86_64\" ]]
  ((BASH_REMATCH[1] <= 28))
  succeeds env -C "$dist" sha256sum --check SHA256SUMS
}

test_each_package_has_the_licences_of_what_is_linked_in() {
  local folder name
  unpack_all
  for folder in {tarball,deb/usr}/share/doc/rocmprobe/licenses wheel/*.dist-info/licenses; do
    for name in cli11 nlohmann_json libarchive zstd liblzma zlib bzip2 libstdc++; do
      grep -qir 'copyright' "$folder/$name" || fail "$folder has no licence of $name"
    done
  done
  # The build before it is stripped shows that no library with another licence has come along.
  succeeds nm "$ROCMPROBE_SOURCE/build/package/cmake/bin/rocmprobe"
  expect_has "$out" archive_read_open1
  expect_lacks "$out" " EVP_" " nettle_" " libiconv" " lzo" " LZ4_" " xml"
}

test_the_programs_run_under_that_glibcs_own_loader() {
  local loader=("$old_glibc/ld-$floor.so" --inhibit-cache --library-path "$old_glibc")
  expect_lacks "$("${loader[@]}" --list "$ROCMPROBE_PREFIX/bin/rocmprobe" | grep -v "$old_glibc")" /
  fake_machine 7.2.4 7.2.53211 gfx950
  succeeds "${loader[@]}" "$ROCMPROBE_PREFIX/bin/rocmprobe" check --rocm 7.2 --device gfx950
  hip lib/é.so gfx942 --offload-compress
  tar --format=pax -cJf k.tar.xz lib
  python3 -m zipfile -c k.whl lib
  exits 1 "${loader[@]}" "$ROCMPROBE_PREFIX/bin/rocmprobe" audit k.tar.xz k.whl --expect native
  expect_has "$out" 'k.tar.xz!lib/é.so' 'k.whl!lib/é.so' "holds gfx942"
  succeeds "${loader[@]}" "$ROCMPROBE_PREFIX/libexec/rocmprobe/rocmprobe-cmake" targets protocol=2 OPTIONAL=native
  expect_has "$out" "building for gfx950"
}

test_the_command_loads_the_real_hip_7() {
  "$ROCMPROBE_SOURCE/tests/driver/make-topology" topology gfx950 gfx942
  # shellcheck disable=SC2016
  succeeds in_chroot rocm7 'source "$ROCMPROBE_SOURCE/tests/lib.sh"; packaged_hip_version > version; command -v rocmprobe > used
    "$ROCMPROBE_SOURCE/tests/driver/with-fake-gpus" topology rocmprobe env --devices-from hip --format dotenv'
  expect_eq "$ROCMPROBE_PREFIX/bin/rocmprobe" "$(< used)"
  expect_has "$out" "HIP_RUNTIME_VERSION=7." "HIP_RUNTIME_VERSION=$(< version)" "DEVICE_ARCHS=gfx950;gfx942"
}

run_test "$@"
