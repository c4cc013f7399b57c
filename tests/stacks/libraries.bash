# shellcheck shell=bash disable=SC2034,SC2154
# Compares rocmprobe with real calls into the ROCm libraries of a Debian chroot, under the simulated driver.

lib=/usr/lib/x86_64-linux-gnu

# call_status CALL FILE: sets $real to 0 if the call launches a kernel of the library's, and to 1 if it fails.
call_status() {
  run on_gpus python3 -B "$ROCMPROBE_SOURCE/tests/stacks/call_library.py" "$@"
  ((status != 124)) || fail "$1 hangs"
  expect_lacks "$err" Traceback
  real=$((status != 0))
  ((real)) || grep -qP '^dispatch .* kernel=(?!__amd_rocclr)' launches || fail "$1 launches nothing"
}

# compare_with_calls NAME FILE ARCH:STATUS...: the call, `runs`, `libs` and `--needs` must each give that status.
compare_with_calls() {
  local cell arch served
  succeeds rocmprobe libs "$1" --format json
  served=$(python3 -c 'import json, sys; l = json.load(sys.stdin)["libs"][0]; print(l["serves"], *l["archs"] or [])' <<< "$out")
  for cell in "${@:3}"; do
    arch=${cell%:*}
    make_gpus "$arch"
    call_status "$1" "$2"
    expect_eq "$cell" "$arch:$real"
    if [[ $served == all || "$served " == *" $arch "* ]]; then
      expect_eq "$cell" "$arch:0"
    else
      expect_eq "$cell" "$arch:1"
    fi
    exits "$real" rocmprobe targets "$arch" --needs "$1" --compiler none
    exits "$real" on_gpus rocmprobe runs "$2"
  done
}
