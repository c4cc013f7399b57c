#!/usr/bin/env bash
# The watch on rocRAND's own source, with a complete ROCm 7.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# watch_rocrand 'CMAKE ARGS'
watch_rocrand() {
  in_chroot rocm7 "CXX=hipcc cmake -G Ninja -S source -B build $1 \
    -DCMAKE_PROJECT_INCLUDE=\$ROCMPROBE_PREFIX/share/cmake/rocmprobe/ROCmProbeWatch.cmake"
}

test_rocrand_passes_its_own_variable_and_stops_at_one_that_it_ignores() {
  mkdir source
  tar -C source --strip-components=1 -xf "$ROCM_STACKS"/rocrand/source.tar
  succeeds watch_rocrand "'-DGPU_TARGETS=gfx942;gfx950'"
  expect_has "$out" "each HIP target has gfx942 and gfx950, as GPU_TARGETS asks"
  expect_eq "gfx942 gfx950" "$(grep -oP -- '--offload-arch=\K\w+' build/build.ninja | sort -u | xargs)"
  fails watch_rocrand -DCMAKE_HIP_ARCHITECTURES=gfx90a
  expect_has "$err" "rocrand" "lacks gfx90a, which CMAKE_HIP_ARCHITECTURES asks for: it is built for gfx942 and gfx950"
}

run_test "$@"
