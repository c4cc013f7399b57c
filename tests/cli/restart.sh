#!/usr/bin/env bash
# The HIP runtime is loaded by this program, started again. That must work however it was started.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

install_with_runtime() {
  fake_machine 7.0.2 7.0.51831
  unset ROCMPROBE_SYSROOT
  export ROCM_PATH=$PWD/machine/opt/rocm
  mkdir "$ROCM_PATH/lib"
  cc -shared -fPIC -DVERSION=70051831 "$ROCMPROBE_SOURCE/tests/cli/fake_hip.c" -o "$ROCM_PATH/lib/libamdhip64.so.7"
}

test_the_runtime_is_asked_of_a_program_that_a_loader_was_told_to_run() {
  install_with_runtime
  local loader
  loader=$(ldd "$ROCMPROBE_PREFIX/bin/rocmprobe" | awk '/ld-linux|ld64/ { print $1 }')
  ln -s "$ROCMPROBE_PREFIX/bin" bin
  succeeds "$loader" --inhibit-cache bin/rocmprobe get HIP_RUNTIME_VERSION
  expect_eq 7.0.51831 "$out"
  succeeds "$loader" --argv0 other --library-path other bin/rocmprobe get HIP_RUNTIME_VERSION
  expect_eq 7.0.51831 "$out"
}

test_the_runtime_is_asked_of_a_program_that_is_only_in_memory() {
  install_with_runtime
  succeeds python3 - "$ROCMPROBE_PREFIX/bin/rocmprobe" << 'END'
import os, sys
memory = os.memfd_create("rocmprobe")
os.write(memory, open(sys.argv[1], "rb").read())
os.execve(memory, ["rocmprobe", "get", "HIP_RUNTIME_VERSION"], os.environ)
END
  expect_eq 7.0.51831 "$out"
}

test_the_runtime_is_asked_where_proc_is_not_mounted() {
  unshare --mount true 2> unshare.log || skip "this user cannot mount"
  install_with_runtime
  ln -s "$ROCMPROBE_PREFIX/bin" bin
  succeeds unshare --mount sh -c 'mount -t tmpfs none /proc && bin/rocmprobe get DEVICE_ARCHS --devices-from hip'
  expect_eq gfx942 "$out"
}

test_what_is_preloaded_comes_along_and_cannot_spoil_the_answer() {
  install_with_runtime
  cc -shared -fPIC -x c - -o chatter.so << 'END'
#include <stdlib.h>
#include <unistd.h>
__attribute__((constructor)) static void chatter(void) {
  if (getenv("STARTED") && write(1, "no line end", 11) == 11) setenv("FAKE_HIP_MARK", getenv("MARK"), 1);
  setenv("STARTED", "1", 1);
}
END
  succeeds env LD_PRELOAD=./chatter.so MARK="$PWD/loaded" rocmprobe get HIP_RUNTIME_VERSION
  expect_eq 7.0.51831 "$out"
  [[ -e loaded ]] || fail "the preloaded library was not there when the runtime was loaded"
}

run_test "$@"
