# shellcheck shell=bash
# Builds the audit's test binaries, with real clang and no ROCm.

samples_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)

# hip OUT ARCHS [CLANG ARGS...]: OUT's extension says whether it is an object, a code object or a library.
hip() {
  local kind=(-shared)
  [[ $1 != *.o ]] || kind=(-c)
  [[ $1 != *.co ]] || kind=(-c --cuda-device-only)
  [[ $1 != *.hsaco ]] || kind=(-c --cuda-device-only --no-gpu-bundle-output)
  clang++-22 -O1 -fPIC "${kind[@]}" -nogpuinc -nogpulib -no-hip-rt -w -include "$samples_dir/mini_hip.h" \
    -DNAME="${1//[^a-z0-9]/_}" --offload-arch="$2" "${@:3}" "$samples_dir/sample.hip" -o "$1"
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
