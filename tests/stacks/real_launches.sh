#!/usr/bin/env bash
# The verdicts of `runs` and `audit` against real launches, under the simulated driver. HIP is the runtime's version, and
# it is that of the conda stack STACK, of the chroot CHROOT, or else of this machine.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/audit/samples.bash
source "$(dirname "$0")/../audit/samples.bash"

launches=$ROCMPROBE_SOURCE/tests/stacks/launches
export PYTHONDONTWRITEBYTECODE=1

# build_for_runtime SCRIPT
build_for_runtime() {
  local folder=/usr/lib/x86_64-linux-gnu
  need_debian_12_hip
  need_program clang++-22
  if [[ -n ${STACK-} ]]; then
    export ROCM_PATH=$ROCM_STACKS/$STACK
    folder=$ROCM_PATH/lib
  fi
  python3 "$launches/$1" build "${CHROOT:+$ROCM_STACKS/$CHROOT}$folder/libamdhip64.so.${HIP%.*}" "$folder"
}

# compare_with_runtime SCRIPT
compare_with_runtime() {
  ulimit -c 0
  if [[ -n ${CHROOT-} ]]; then
    in_chroot "$CHROOT" "HIP=$HIP SEED=${SEED-} COUNT=${COUNT-} python3 -B ${launches@Q}/$1 compare"
  else
    python3 "$launches/$1" compare
  fi
}

make_what_no_compiler_does() {
  local file
  # The header's ABI version is the code object's, less two.
  LC_ALL=C sed -i 's/\x7fELF\x02\x01\x01\x40\x04/\x7fELF\x02\x01\x01\x40\x05/' v7/*.so
  file=$(echo v1/*.so)
  objcopy --dump-section=.hip_fatbin=plain "$file"
  write_sample ccob 1 zstd plain compressed
  truncate --reference=plain compressed
  objcopy --update-section=.hip_fatbin=compressed "$file"
  file=$(echo kpack/*.so)
  write_sample split "$file" k 'k_@GFXARCH@.kpack'
  write_sample kpack kpack/k_gfx1030.kpack gfx1030 'k#0'
}

test_each_cell_of_the_load_table_is_what_a_launch_shows() {
  build_for_runtime load_table.py
  make_what_no_compiler_does
  compare_with_runtime load_table.py
}

test_random_programs_get_the_verdicts_of_their_launches() {
  export SEED=${SEED:-0} COUNT=${COUNT:-12}
  build_for_runtime random_programs.py
  compare_with_runtime random_programs.py
}

run_test "$@"
