#!/usr/bin/env bash
# Every row of the architecture table against a real launch under the simulated driver. The HIP runtime is that of the
# conda stack STACK, of the chroot CHROOT, or else of this machine.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/stacks/table.bash
source "$(dirname "$0")/table.bash"

# compile_rows FOLDER: ARCH.co for each row, with the kernel that launch_module wants. This runs in the rocm7 chroot.
compile_rows() {
  local arch compile=("$(newest_clang)" -O1 -nogpuinc -nogpulib --cuda-device-only k.hip)
  echo 'extern "C" __attribute__((global)) void k() {}' > k.hip
  for arch in $(rows .arch); do
    case $arch in
      gfx940 | gfx941) ;;
      amdgcnspirv) "${compile[@]}" --offload-arch="$arch" -use-spirv-backend -o "$1/$arch.co" ;;
      *-generic) "${compile[@]}" --offload-arch="$arch" --no-gpu-bundle-output -o "$1/$arch.co" ;;
      # Every runtime loads version 4.
      *) "${compile[@]}" --offload-arch="$arch" --no-gpu-bundle-output -mcode-object-version=4 -o "$1/$arch.co" ;;
    esac
  done
  rename_gfx942 "$1" gfx940 40
  rename_gfx942 "$1" gfx941 4b
}

# rename_gfx942 FOLDER ARCH ELF_NUMBER: LLVM 21 removed these two forerunners of gfx942. Byte 48 begins e_flags.
rename_gfx942() {
  LC_ALL=C sed "s/gfx942/$2/g" "$1/gfx942.co" > "$1/$2.co"
  printf '%b' "\\x$3" | dd of="$1/$2.co" bs=1 seek=48 conv=notrunc status=none
}

# Makes ./code. The tests of the six runtimes share one, which the first of them compiles.
fetch_code() {
  local key kept
  key=$({ rows .arch && stat -Lc '%n %s %Y' "$ROCM_STACKS"/rocm7/usr/bin/clang++-* && cat "$0"; } | md5sum)
  kept=$ROCMPROBE_BUILD/shared/table/${key%% *}
  if [[ ! -d $kept ]]; then
    mkdir -p "$kept.$$"
    in_chroot rocm7 "$(declare -f); compile_rows $(printf %q "$kept.$$")"
    mv -T "$kept.$$" "$kept" 2> /dev/null || rm -r "$kept.$$" # another test was quicker
  fi
  cp -r "$kept" code
}

# gpu_for ARCH: a GPU that its code serves.
gpu_for() {
  case $1 in
    amdgcnspirv) echo gfx90a ;;
    *-generic) rows "select(.generic == \"$1\") | .arch" | sed -n 1p ;;
    *) echo "$1" ;;
  esac
}

# launches ARCH LIBAMDHIP64: prints yes or no. A GPU that the runtime lists and then cannot launch on is neither.
launches() {
  local gpu code=$1 settings=()
  gpu=$(gpu_for "$1")
  make_gpus "${gpu%-strict}"
  if [[ $gpu == *-strict ]]; then
    sed -i 's/^capability .*/capability 0/' topology/nodes/1/properties
    settings=(HSA_DISABLE_GFX12_STRICT=0)
  fi
  [[ $1 != amdgcnspirv ]] || code=$gpu # the runtime compiles it
  run on_gpus env "${settings[@]}" "$(dirname "$FAKEKFD_LIBRARY")/launch_module" "$2" "code/$1.co"
  ((status != 2 && status != 124)) || fail "the runtime gave no answer for $1"
  if [[ $status == 0 && $(dispatched 'k$') == "1:$code" ]]; then
    echo yes
  elif [[ $gpu == "$1" && -s launches ]]; then
    echo "makes a queue, and launches nothing"
  else
    echo no
  fi
}

compare_every_row() {
  local listed arch ours real library
  library=$(hip_runtime_library)
  lines_of listed rows .arch
  for arch in "${listed[@]}"; do
    run rocmprobe targets "$arch" --compiler none
    [[ $status == [01] ]] || fail "the gate cannot tell"
    ours=$([[ $status == 0 ]] && echo yes || echo no)
    real=$(launches "$arch" "$library")
    compare "$arch" drivable "$ours" "$real"
  done
}

test_every_row_is_drivable_where_the_runtime_drives_it() {
  [[ -n ${STACK-}${CHROOT-} ]] || need_debian_12_hip
  [[ -z ${STACK-} ]] || export ROCM_PATH=$ROCM_STACKS/$STACK
  fetch_code
  if [[ -n ${CHROOT-} ]]; then
    in_chroot "$CHROOT" "_scratch=\$PWD _tests_dir=${_tests_dir@Q}; $(declare -f); compare_every_row"
  else
    compare_every_row
  fi
  cat > excuses << 'END'
gfx803 drivable       # the simulated driver gives every GPU Vega's family, on which a gfx8 crashes the runtime
gfx805 drivable       # the same
gfx810 drivable       # the same
gfx909 drivable       # no HIP for Linux lists it, and the kernel calls that chip gfx902; the compilers build it
END
  [[ -z ${CHROOT-} ]] || echo "amdgcnspirv drivable # Debian builds comgr with COMGR_DISABLE_SPIRV" >> excuses
  expect_only_these_differences < excuses
}

run_test "$@"
