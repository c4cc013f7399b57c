#!/usr/bin/env bash
# Debian 13's real libraries, which it has patched to give some GPUs the code of others.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/stacks/libraries.bash
source "$(dirname "$0")/libraries.bash"

test_rocblas_is_judged_as_its_calls_go() {
  compare_with_calls rocblas $lib/librocblas.so.0 gfx90c:0 gfx1012:0 gfx1032:0 gfx942:1 gfx1103:1
}

test_rocrand_is_judged_as_its_calls_go() {
  compare_with_calls rocrand $lib/librocrand.so.1 gfx90c:0 gfx1012:0 gfx1032:0 gfx1100:0 gfx1103:1
}

# It links no libhiprtc, since HIP 5 has those functions itself.
test_rocfft_is_judged_as_its_calls_go() {
  compare_with_calls rocfft $lib/librocfft.so.0 gfx1032:0
}

run_test "$@"
