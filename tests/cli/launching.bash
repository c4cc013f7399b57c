# shellcheck shell=bash

# launching_machine: an install with the stand-in for HIP, and two gfx942s under the simulated driver.
launching_machine() {
  fake_machine 7.0.2 7.0.51831
  unset ROCMPROBE_SYSROOT
  export ROCM_PATH=$PWD/machine/opt/rocm
  mkdir "$ROCM_PATH/lib"
  cc -shared -fPIC "$ROCMPROBE_SOURCE/tests/cli/launching_hip.c" -Wl,-soname,libamdhip64.so.7 \
    -o "$ROCM_PATH/lib/libamdhip64.so.7"
  "$ROCMPROBE_SOURCE/tests/driver/make-topology" topology gfx942 gfx942
  export FAKEKFD_TOPOLOGY=$PWD/topology LD_PRELOAD=$FAKEKFD_LIBRARY
}
