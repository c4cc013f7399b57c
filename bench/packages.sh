#!/usr/bin/env bash
# Auditing Debian's packages as they ship, against only unpacking them to a pipe. Both have one core.
# shellcheck source=bench/measure.bash
source "$(dirname "$0")/measure.bash"

# All that the audit says of a PATH, without its name.
answer() {
  rocmprobe audit "$1" --sizes --format json | sed "s|$1[/!]||"
}

test_bench() {
  local window
  for stack in rocsparse rocblas; do
    ln -s "$ROCM_STACKS/$stack/package.deb" $stack.deb
    ln -s "$ROCM_STACKS/$stack/files" $stack
    expect_eq "$(answer $stack)" "$(answer $stack.deb)"
    window=$([[ $stack == rocblas ]] && echo 143 || echo 9) # xz's 8 MiB, and zstd's 128
    require_memory $stack.deb $((64 + window)) taskset -c "$one_core" rocmprobe audit $stack.deb
    race "$stack.deb against dpkg-deb" 2 "taskset -c $one_core rocmprobe audit $stack.deb" \
      "taskset -c $one_core sh -c 'dpkg-deb --fsys-tarfile $stack.deb | wc -c'" 0.77
  done
}

run_test "$@"
