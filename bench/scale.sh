#!/usr/bin/env bash
# Time and memory at the usual size and at ten times that. Neither may grow faster than the input.
# shellcheck source=bench/measure.bash
source "$(dirname "$0")/measure.bash"
# shellcheck source=tests/audit/samples.bash
source "$ROCMPROBE_SOURCE/tests/audit/samples.bash"

# growth TITLE SIZE FIELD COMMAND: COMMAND has {} for the size, and its JSON has that size in FIELD.
growth() {
  local small=${4//\{\}/$2} large=${4//\{\}/${2}0} memory
  expect_eq "$2 ${2}0" "$({ $small && $large; } | jq "$3" | xargs)"
  # shellcheck disable=SC2086
  memory=("$(peak_megabytes $small)" "$(peak_megabytes $large)")
  time_commands 20 "$small" "$large"
  printf '%-28s %7.1f -> %7.1f ms   %5.1f -> %5.1f MB\n' "$2 -> ${2}0 $1" "${medians[@]}" "${memory[@]}"
  # A tenth is allowed for noise.
  require "${medians[1]} / ${medians[0]} <= 11 and ${memory[1]} / ${memory[0]} <= 10" "$1"
}

test_bench() {
  local size
  for size in 64 640; do
    # shellcheck disable=SC2046
    fake_machine 7.0.2 7.0.51831 $(yes gfx942 | head -n $size || true)
    mv machine machine$size
  done
  unset ROCMPROBE_SYSROOT
  growth devices 64 .values.DEVICE_COUNT "rocmprobe --format json --sysroot machine{}"

  hip k.o gfx942,gfx950
  hip k.co gfx950
  for size in 100 1000; do
    # shellcheck disable=SC2046
    clang++-22 -shared -Wl,--allow-multiple-definition $(yes k.o | head -n $size || true) -o k$size.so
    python3 -c 'import sys, zipfile
with zipfile.ZipFile(f"w{sys.argv[1]}.whl", "w", zipfile.ZIP_DEFLATED) as wheel:
    for n in range(int(sys.argv[1])): wheel.write("k.co", f"kernels/{n}.co")' ${size}0
  done
  growth bundles 100 .bundle_count "rocmprobe audit k{}.so --expect gfx950 --kernels --format json"
  growth "files in a wheel" 1000 .code_objects "rocmprobe audit w{}.whl --expect gfx950 --format json"
}

run_test "$@"
