#!/usr/bin/env bash
# Each row of "What a runtime loads" against a real HIP runtime, under the simulated driver: that of the conda stack
# STACK, of the chroot CHROOT, or else of this machine.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/audit/linked.bash
source "$(dirname "$0")/../audit/linked.bash"

driver=$ROCMPROBE_SOURCE/tests/driver

# sample NAME ARCH [CLANG ARGS...]: NAME.so, with one kernel.
sample() {
  "clang++-${CLANG:-22}" -O1 -fPIC -shared -nogpuinc -nogpulib -no-hip-rt -w -include "$samples_dir/mini_hip.h" \
    --offload-arch="$2" "${@:3}" k.hip -o "$1.so"
}

# with_bundle FROM TO BUNDLE: a copy of a library, with a smaller bundle in place of its own.
with_bundle() {
  objcopy --dump-section=.hip_fatbin=own "$1" "$2"
  truncate --reference=own "$3"
  objcopy --update-section=.hip_fatbin="$3" "$2"
}

make_samples() {
  echo 'extern "C" __global__ void k(int* p) { *p = 1; }' > k.hip
  CLANG=15 sample object_v3 gfx1030 -mcode-object-version=3
  for version in 4 5 6; do sample object_v$version gfx1030 -mcode-object-version=$version; done
  # The header's ABI version is the code object's, less two.
  python3 -c 'import sys; data = open("object_v6.so", "rb").read()
open("object_v7.so", "wb").write(data.replace(b"\x7fELF\2\1\1\x40\4", b"\x7fELF\2\1\1\x40\5"))'
  for version in 2 3; do
    COMPRESSED_BUNDLE_FORMAT_VERSION=$version sample compressed_v$version gfx1030 -mcode-object-version=4 --offload-compress
  done
  sample plain gfx1030 -mcode-object-version=4 --cuda-device-only -c
  write_sample ccob 1 zstd plain.so v1.bundle
  with_bundle object_v4.so compressed_v1.so v1.bundle
  sample generic gfx10-3-generic
  hip other.o gfx900 -mcode-object-version=4
  sample gap_first gfx1030 -mcode-object-version=4 -Wl,other.o
  sample own gfx1030 -mcode-object-version=4 -c
  clang++-22 -shared own.so other.o -o gap_last.so
  cp object_v4.so kpack.so
  write_sample split kpack.so kpack.so 'k_@GFXARCH@.kpack'
  write_sample kpack k_gfx1030.kpack gfx1030 kpack.so#0
  # shellcheck disable=SC2016
  in_chroot rocm7 'clang++-24 -O1 -fPIC -shared -nogpuinc -nogpulib -no-hip-rt -w -use-spirv-backend \
    -include "$ROCMPROBE_SOURCE/tests/audit/mini_hip.h" --offload-arch=amdgcnspirv k.hip -o spirv.so'
}

# depends_on_the_code ROW: the runtime compiles SPIR-V, or meets a gap before or after the code.
depends_on_the_code() {
  [[ ($1 == spirv && $hip_library != *.so.[56].[0-3]*) || ($1 == gap_* && $hip_library == *.so.6.0.*) ]]
}

# compare ROW FILE NUMBER GPU...: our two verdicts for that GPU, and the runtime's. Code that the runtime takes makes it
# ask for a queue, which the simulated driver refuses.
compare() {
  local real=false command ours
  rm -rf topology
  "$driver/make-topology" topology "${@:4}"
  run timeout 20 "$driver/with-fake-gpus" topology env FAKEKFD_TRACE=1 ./find_kernel "$hip_library" "./$2" "$3"
  ((status != 2 && status != 124)) || fail "the runtime was not asked about $1"
  [[ $err != *"ioctl 0x02 refused"* ]] || real=true
  for command in "audit $2 k_gfx1030.kpack --expect native --allow-partial" "runs $2 $hip_library"; do
    # shellcheck disable=SC2086
    run "$driver/with-fake-gpus" topology rocmprobe $command --format json
    ours=$(jq ".devices[$3].runs" <<< "$out")
    [[ $ours == "$real" ]] || { [[ $ours == null ]] && depends_on_the_code "$1"; } ||
      echo "$1: ${command%% *} says $ours, and the runtime $real" >> differences
  done
  echo "$1 $real"
}

compare_every_row() {
  local row
  hip_library=$(realpath "$(rocmprobe | awk '$1 == "Runtime" { print $3 }')")
  for row in object_v{3..7} compressed_v{1..3} generic spirv kpack gap_{first,last}; do compare "$row" "$row.so" 0 gfx1030; done
  compare before_a_gap object_v4.so 0 gfx1030 gfx900
  compare after_a_gap object_v4.so 1 gfx900 gfx1030
  compare second_of_two object_v4.so 1 gfx1030 gfx1030
}

test_each_verdict_is_the_runtimes() {
  need_debian_12_hip
  [[ -z ${STACK-} ]] || export ROCM_PATH=$ROCM_STACKS/$STACK
  cc "$ROCMPROBE_SOURCE/tests/stacks/find_kernel.c" -ldl -o find_kernel
  make_samples
  if [[ -n ${CHROOT-} ]]; then
    in_chroot "$CHROOT" "_scratch=\$PWD driver=${driver@Q}; $(declare -f); compare_every_row"
  else
    compare_every_row
  fi | tee measured
  [[ ! -e differences ]] || fail "$(< differences)"
  expect_has "$(< measured)" "object_v4 true" "second_of_two true" "after_a_gap false"
}

run_test "$@"
