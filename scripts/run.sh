#!/usr/bin/env bash
# ./dev run [ARGS...]: build the command, then run it with ARGS, or else show what it does.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=scripts/packages.sh
source "$source_dir/scripts/packages.sh"

rocmprobe=$source_dir/build/release/bin/rocmprobe

build_quietly() {
  local log=$source_dir/build/release.log
  mkdir -p "$source_dir/build"
  [[ -x $rocmprobe ]] || say "building; the log is $log"
  if ! build release > "$log" 2>&1 < /dev/null; then
    cat "$log" >&2
    die "the build failed"
  fi
}

# show ARGS...: a "no" or a "cannot tell" is an answer worth showing, so only a crash stops the tour.
show() {
  local status=0
  printf '\n$ rocmprobe %s\n' "$*"
  "$rocmprobe" "$@" 2>&1 || status=$?
  ((status <= 3)) || die "rocmprobe ended with status $status"
  ((status == 0)) || echo "(exit $status)"
}

# report_and_gate [OPTIONS...]
report_and_gate() {
  show "$@"
  show "$@" targets --optional gfx90a,gfx942,gfx950
}

need_packages "${build_packages[@]}" pandoc
build_quietly
(($# == 0)) || exec "$rocmprobe" "$@"

cd "$source_dir" || exit
echo "== This machine =="
report_and_gate
if [[ $("$rocmprobe" get DEVICE_STATUS 2> /dev/null) != ok ]]; then
  printf '\n== A SAMPLE, not this machine: no GPU is usable here, so this is the MI355X machine in examples/ ==\n'
  # This machine's settings, ROCM_PATH for one, mean nothing in the sample.
  unset ROCM_PATH ROCM_HOME HIPCXX CUDA_VISIBLE_DEVICES "${!HIP_@}" "${!HSA_@}" "${!ROCR_@}" "${!ROCMPROBE_@}"
  report_and_gate --sysroot examples/sample-mi355x
fi
