#!/usr/bin/env bash
# What `runs` says of loading, against the real loader: that of the chroot CHROOT, or else of this machine.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

test_random_trees_load_as_the_loader_loads_them() {
  local as_root=()
  ((EUID == 0)) || as_root=(unshare --map-root-user)
  [[ -n ${CHROOT-} ]] || need_debian_12_hip
  ulimit -c 0
  export SEED=${SEED:-0} COUNT=${COUNT:-100}
  "${as_root[@]}" python3 -B "$ROCMPROBE_SOURCE/tests/stacks/loading/random_trees.py" "${CHROOT:+$ROCM_STACKS/$CHROOT}/"
}

run_test "$@"
