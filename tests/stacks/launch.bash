# shellcheck shell=bash
# For the tests of --launch on a real HIP runtime: that of the conda stack STACK, or else of this system.
# shellcheck source=tests/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

driver=$ROCMPROBE_SOURCE/tests/driver

# gpus ARCH...: a new machine, on which GPU N is at the PCI address 0000:0(N+1):00.0.
gpus() {
  [[ -z ${STACK-} ]] || export ROCM_PATH=$ROCM_STACKS/$STACK
  rm -rf topology
  "$driver/make-topology" topology "$@"
}

# on_gpus COMMAND...: with a new ./log.
on_gpus() {
  : > log
  FAKEKFD_LOG=$PWD/log "$driver/with-fake-gpus" topology "$@"
}

# The topology's nodes on which the last command dispatched a kernel.
launched_nodes() {
  sed -nE 's/^dispatch node=([0-9]+) .*/\1/p' log | sort -u | xargs
}
