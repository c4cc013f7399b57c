#!/usr/bin/env bash
# Time and memory at the usual size and at ten times that. Neither may grow faster than the input.
# shellcheck source=bench/measure.bash
source "$(dirname "$0")/measure.bash"
# shellcheck source=tests/audit/linked.bash
source "$ROCMPROBE_SOURCE/tests/audit/linked.bash"

# time_sizes SMALL LARGE: sets $medians, in milliseconds. A short run often slips between a machine's slow spells, and a
# long one cannot, so each round sets one large run against the mean of ten small ones.
time_sizes() {
  local run commands=()
  for ((run = 1; run <= 11 * 31; run++)); do
    if ((run % 11)); then commands+=("$1"); else commands+=("$2"); fi
  done
  hyperfine --shell=none --runs 1 --style none --export-json times.json "${commands[@]}" 2> hyperfine.log ||
    fail "$(< hyperfine.log)"
  mapfile -t medians < <(jq '[.results[].times[0] * 1000] | [range(0; length; 11) as $at | .[$at:$at + 11] |
    [(.[:10] | add / 10), .[10]]] | transpose[] | sort | .[length / 2 | floor]' times.json)
}

# growth TITLE SIZE FIELD COMMAND: COMMAND has {} for the size, and its JSON has that size in FIELD.
growth() {
  local small=${4//\{\}/$2} large=${4//\{\}/${2}0} memory
  expect_eq "$2 ${2}0" "$({ $small && $large; } | jq "$3" | xargs)"
  # shellcheck disable=SC2086
  memory=("$(peak_megabytes $small)" "$(peak_megabytes $large)")
  time_sizes "$small" "$large"
  printf '%-36s %7.1f -> %7.1f ms   %5.1f -> %5.1f MB\n' "$2 -> ${2}0 $1" "${medians[@]}" "${memory[@]}"
  # A tenth is allowed for noise.
  require "${medians[1]} / ${medians[0]} <= 11 and ${memory[1]} / ${memory[0]} <= 10" "$1"
}

# many_of_one_name TITLE [LINKER ARGS...]: many folders, each with its own libk.so and a user of it that is linked so.
many_of_one_name() {
  rm -rf folders300 folders3000
  library one/user.so one/libk.so "${@:2}"
  python3 -c 'import shutil
for size in 300, 3000:
    for n in range(size):
        shutil.copytree("one", f"folders{size}/{n}")'
  growth "libraries of one name, $1" 300 '[.files[].path | select(test("folders.*/libk.so$"))] | unique | length' \
    "./yes_or_no runs folders{} --on gfx942 --format json"
}

bench_libraries_of_one_name() {
  printf '%s\n' '#!/bin/sh' 'rocmprobe "$@" 2> findings.log || [ $? = 1 ]' > yes_or_no
  chmod +x yes_or_no
  runtime "$PWD/rocm" 7.2.53211
  gpu_library one/libk.so gfx942 "$runtime" -Wl,-rpath,"$PWD/rocm"
  many_of_one_name found "$beside"
  many_of_one_name "not found"
  many_of_one_name hidden -Wl,-rpath,"$PWD/one"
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
  for size in 300 3000; do
    # shellcheck disable=SC2046
    clang++-22 -shared -Wl,--allow-multiple-definition $(yes k.o | head -n $size || true) -o k$size.so
    objcopy --remove-section .eh_frame_hdr k$size.so unpaired$size.so
    python3 -c 'import sys, tarfile, zipfile
size = int(sys.argv[1])
with zipfile.ZipFile(f"w{size}.whl", "w", zipfile.ZIP_DEFLATED) as wheel, tarfile.open(f"t{size}.tgz", "w:gz") as tar:
    for n in range(size):
        wheel.write("k.co", f"kernels/{n}.co")
        tar.add("k.o", f"k-{size}/{n % 100}/k{n}.o")' $((size * 10 / 3))
  done
  growth bundles 300 .bundle_count "rocmprobe audit k{}.so --expect gfx950 --kernels --format json"
  growth "unpaired bundles" 300 .bundle_count "rocmprobe audit unpaired{}.so --kernels --format json"
  growth "files in a wheel" 1000 .code_objects "rocmprobe audit w{}.whl --expect gfx950 --format json"
  growth "files in a tarball" 1000 .bundle_count "rocmprobe audit t{}.tgz --baseline t{}.tgz --format json"
  bench_libraries_of_one_name
}

run_test "$@"
