#!/usr/bin/env bash
# No false alarm from `runs` on a real system, the chroot CHROOT, which has ROCm's libraries.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

test_each_binary_in_usr_loads_as_the_loader_loads_it() {
  ulimit -c 0
  # shellcheck disable=SC2016
  in_chroot "$CHROOT" 'python3 -B "$ROCMPROBE_SOURCE/tests/stacks/loading/installed.py"'
}

run_test "$@"
