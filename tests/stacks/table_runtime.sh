#!/usr/bin/env bash
# Every row of the architecture table against a real HIP runtime, under the simulated driver: that of the conda stack
# STACK, of the chroot CHROOT, or else of this machine.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/stacks/table.bash
source "$(dirname "$0")/table.bash"

driver=$ROCMPROBE_SOURCE/tests/driver

# make_gpu ARCH
make_gpu() {
  rm -rf topology
  "$driver/make-topology" topology "${1%-strict}"
  [[ $1 != *-strict ]] || sed -i 's/^capability .*/capability 0/' topology/nodes/1/properties
}

lists_gpu() {
  local settings=()
  [[ $1 != *-strict ]] || settings=(HSA_DISABLE_GFX12_STRICT=0)
  make_gpu "$1"
  run "$driver/with-fake-gpus" topology env "${settings[@]}" rocmprobe get DEVICE_ARCHS --devices-from hip
  [[ $out == "$1" ]]
}

# Code that the runtime takes makes it ask for a queue, which the simulated driver refuses.
loads_generic() {
  local member
  member=$(rows "select(.generic == \"$1\") | .arch" | sed -n 1p)
  make_gpu "$member"
  run timeout 20 "$driver/with-fake-gpus" topology env FAKEKFD_TRACE=1 ./load_module "$2" "$1.co"
  [[ $err == *"ioctl 0x02 refused"* ]]
}

compare_every_row() {
  local listed arch ours real library
  library=$(rocmprobe | awk '$1 == "Runtime" { print $3 }')
  [[ -f $library ]] || fail "no runtime was loaded"
  lines_of listed rows .arch
  for arch in "${listed[@]}"; do
    run rocmprobe targets "$arch" --compiler none
    [[ $status == [01] ]] || fail "the gate cannot tell"
    ours=$([[ $status == 0 ]] && echo yes || echo no)
    case $arch in
      amdgcnspirv) real=untested ;;
      *-generic) if loads_generic "$arch" "$library"; then real=yes; else real=no; fi ;;
      *) if lists_gpu "$arch"; then real=yes; else real=no; fi ;;
    esac
    compare "$arch" drivable "$ours" "$real"
  done
}

test_every_row_is_drivable_where_the_runtime_drives_it() {
  [[ -n ${STACK-}${CHROOT-} ]] || need_debian_12_hip
  [[ -z ${STACK-} ]] || export ROCM_PATH=$ROCM_STACKS/$STACK
  cc "$ROCMPROBE_SOURCE/tests/stacks/load_module.c" -ldl -o load_module
  # shellcheck disable=SC2016
  in_chroot rocm7 'source "$ROCMPROBE_SOURCE/tests/stacks/table.bash"
    for arch in $(rows .arch | grep generic); do code_object "$(newest_clang)" "$arch" "$arch.co"; done'
  if [[ -n ${CHROOT-} ]]; then
    in_chroot "$CHROOT" "_scratch=\$PWD driver=${driver@Q}; $(declare -f); compare_every_row"
  else
    compare_every_row
  fi
  expect_only_these_differences << 'END'
gfx803 drivable       # the simulated driver gives every GPU Vega's family, on which a gfx8 crashes the runtime
gfx805 drivable       # the same
gfx810 drivable       # the same
gfx909 drivable       # no HIP for Linux lists it, and the kernel calls that chip gfx902; the compilers build it
amdgcnspirv drivable  # the runtime compiles SPIR-V as it loads it, which needs a GPU
END
}

run_test "$@"
