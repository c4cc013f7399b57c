#!/usr/bin/env bash
# rocmprobe_filter, without a compiler. builds.sh has what it does to targets.
# shellcheck source=tests/cmake/cases.bash
source "$(dirname "$0")/cases.bash"

# also with: cmake321 cmake44
test_each_kind_of_filter_says_what_it_leaves_out() {
  fake_machine 7.2.4 7.2.53211
  copy_project filter
  fails configure '-DASK=MATRIX;xdl'
  expect_has "$err" "MATRIX is 'xdl'" "give mfma, wmma"
  gives "gfx950;gfx1201 gfx942;gfx950 gfx90a:xnack-;gfx1201 []" -DASK=
  expect_eq "gfx90a:xnack+;gfx90a:xnack-;gfx950;gfx1201 amdgcnspirv;gfx10-3-generic" "$(< build/by_matrix)"
  expect_has "$out" "named is gfx90a:xnack-, gfx1201, leaving out gfx90a:xnack+, gfx942, gfx950, amdgcnspirv and"
  expect_has "$err" "amdgcnspirv is left out, since its kind of matrix instructions is unknown" \
    "amdgcnspirv is left out, since its fp8 encoding is unknown" "gfx10-3-generic is left out, though it serves"
}

run_test "$@"
