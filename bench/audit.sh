#!/usr/bin/env bash
# Listing Debian 12's librocsparse, as a library and as a wheel.
# shellcheck source=bench/measure.bash
source "$(dirname "$0")/measure.bash"

test_bench() {
  local library megabytes
  library=$(find "$ROCM_STACKS/rocsparse" -type f -name 'librocsparse.so*')
  zip -qj rocsparse.whl "$library"
  roc-obj-ls "$library" | grep -oE 'gfx[^ ]+' | sort > listed
  for input in "$library" rocsparse.whl; do
    rocmprobe audit "$input" --format json | jq -r '.files[].bundles[].archs[]' | sort | diff - listed
    megabytes=$(peak_megabytes rocmprobe audit "$input")
    printf '%-44s %9.1f MB   (target 64)\n' "memory, ${input##*/}" "$megabytes"
    require "$megabytes < 64" memory
  done
  race "audit against roc-obj-ls" 10 "rocmprobe audit $library" "roc-obj-ls $library" 30
  race "audit of the wheel against unzip -p" 3 "rocmprobe audit rocsparse.whl" "unzip -p rocsparse.whl" 0.834
}

run_test "$@"
