# shellcheck shell=bash
# Builds the audit's test binaries, with real clang and no ROCm.

samples_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)

# hip OUT ARCHS [CLANG ARGS...]: OUT's extension says whether it is an object, a code object or a library.
# CLANG is the compiler's version.
hip() {
  local folder=${ROCMPROBE_SAMPLES:-${ROCMPROBE_BUILD:+$ROCMPROBE_BUILD/shared/samples}} key kept
  mkdir -p "$(dirname "$1")"
  # Many tests want the same sample, so each is compiled once, unless an argument may name a file.
  if [[ -z $folder || " ${*:3}" =~ [./@]|\ (-[ILli]|[^-]) ]]; then
    compile_sample "$@"
    return
  fi
  key=$({ stat -Lc '%n %s %Y' "$(command -v "clang++-${CLANG:-22}")" &&
    echo "${COMPRESSED_BUNDLE_FORMAT_VERSION-}" "${@@Q}" &&
    cat "$samples_dir"/{samples.bash,sample.hip,mini_hip.h}; } | md5sum) || return
  kept=$folder/${key%% *}
  if [[ -f $kept ]]; then
    cp --remove-destination "$kept" "$1"
  else
    compile_sample "$@" && mkdir -p "$folder" && cp "$1" "$kept.$BASHPID" && mv "$kept.$BASHPID" "$kept"
  fi
}

compile_sample() {
  local kind=(-shared)
  [[ $1 != *.o ]] || kind=(-c)
  [[ $1 != *.obj ]] || kind=(-c --target=x86_64-pc-windows-msvc -fno-PIC)
  [[ $1 != *.co ]] || kind=(-c --cuda-device-only)
  [[ $1 != *.hsaco ]] || kind=(-c --cuda-device-only --no-gpu-bundle-output)
  "clang++-${CLANG:-22}" -O1 -fPIC "${kind[@]}" -nogpuinc -nogpulib -no-hip-rt -w -include "$samples_dir/mini_hip.h" \
    -DNAME="${1//[^a-z0-9]/_}" --offload-arch="$2" "${@:3}" "$samples_dir/sample.hip" -o "$1"
}

# What a Windows file links with: an import library for HIP, which also stands in for the C runtime.
make_import_library() {
  printf '%s\n' 'LIBRARY amdhip64_7.dll' EXPORTS atexit __delayLoadHelper2 hipLaunchKernel __hip{Pop,Push}CallConfiguration \
    __hipRegister{FatBinary,Function,Var,ManagedVar,Surface,Texture} __hipUnregisterFatBinary > amdhip64.def
  "llvm-dlltool-${CLANG:-22}" -m i386:x86-64 -d amdhip64.def -l amdhip64.lib
}

# dll OUT LINKER ARGS...
dll() {
  [[ -f amdhip64.lib ]] || make_import_library
  "lld-link-${CLANG:-22}" /dll /noentry /nodefaultlib /noimplib "/out:$1" "${@:2}" amdhip64.lib
}

# rdc_dll OUT ARCHS CLANG ARGS...: from objects that were compiled with -fgpu-rdc.
rdc_dll() {
  [[ -f amdhip64.lib ]] || make_import_library
  "clang++-${CLANG:-22}" --target=x86_64-pc-windows-msvc --offload-arch="$2" -fgpu-rdc --hip-link -no-hip-rt -nogpulib \
    -nostdlib -w -fuse-ld=lld -shared "${@:3}" -Wl,amdhip64.lib,/noentry,/nodefaultlib,/noimplib -o "$1"
}

# deb OUT FOLDER [DPKG-DEB ARGS...]
deb() {
  local tree
  tree=$(mktemp -d -p .)
  cp -a "$2/." "$tree"
  mkdir -m 755 "$tree/DEBIAN"
  printf '%s\n' 'Package: k' 'Version: 1' 'Architecture: all' 'Maintainer: k <k@example.org>' 'Description: k' \
    > "$tree/DEBIAN/control"
  dpkg-deb "${@:3}" --build "$tree" "$1" > /dev/null
  rm -r "$tree"
}

# rpm_package OUT FOLDER PAYLOAD: PAYLOAD is rpm's name for a compression, such as w6.xzdio.
rpm_package() {
  local top
  top=$(realpath "$(mktemp -d -p .)")
  printf '%s\n' 'Name: k' 'Version: 1' 'Release: 1' 'Summary: k' 'License: MIT' 'AutoReqProv: no' %description k \
    %install "cp -a $(realpath "$2")/. %{buildroot}" %files '/*' > "$top/k.spec"
  rpmbuild -bb --quiet --define "_topdir $top" --define "_binary_payload $3" --define '__os_install_post %{nil}' \
    --define '_build_id_links none' --define 'debug_package %{nil}' --dbpath "$top/db" "$top/k.spec" 2> "$top/log" ||
    cat "$top/log" >&2
  mv "$top"/RPMS/*/*.rpm "$1"
  rm -r "$top"
}

# The targets, the code objects and the bundles that an audit finds.
listing() {
  rocmprobe audit --format json "$@" | jq -r '"\(.archs | join(",")) \(.code_objects) \(.bundle_count)"'
}

write_sample() {
  python3 "$samples_dir/write_sample.py" "$@"
}

# One file of each format, all for gfx942 and gfx950.
make_every_format() {
  local archs=gfx942,gfx950
  hip plain.o $archs
  hip compressed.o $archs --offload-compress
  COMPRESSED_BUNDLE_FORMAT_VERSION=2 hip v2.o $archs --offload-compress
  hip rdc.o $archs -fgpu-rdc --no-offload-new-driver
  hip new-rdc.o $archs -fgpu-rdc --offload-new-driver
  hip new.o $archs --offload-new-driver
  hip rdc.so $archs -fgpu-rdc --no-offload-new-driver
  hip new-rdc.so $archs -fgpu-rdc --offload-new-driver
  hip bundle.co $archs
  clang++-22 -shared -s plain.o compressed.o -o mixed.so
  cp mixed.so headless.so
  write_sample headless headless.so
  ar rc static.a plain.o compressed.o
  write_sample ccob 1 zstd bundle.co v1.co
  write_sample ccob 3 zlib bundle.co zlib.co
  write_sample zip deflate deflate.whl mixed.so
  write_sample zip zip64 zip64.whl mixed.so
  write_sample zip store stored.whl deflate.whl
}
