#!/usr/bin/env bash
# Leases under load, on eight simulated GPUs. This runs inside the rocm7 chroot.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

test_two_build_trees_share_eight_gpus() {
  local driver=$ROCMPROBE_SOURCE/tests/driver tree pids=()
  cc -D__HIP_PLATFORM_AMD__ "$ROCMPROBE_SOURCE/tests/stacks/use_gpus.c" -lamdhip64 -o use_gpus
  "$driver/make-topology" topology gfx942{,,,,,,,}
  cmake_project NONE << 'END'
find_package(ROCmProbe REQUIRED)
enable_testing()
set(counts 1 1 2 3)
foreach(n RANGE 1 64)
  math(EXPR kind "${n} % 4")
  list(GET counts ${kind} count)
  rocmprobe_add_test(NAME t${n} COMMAND ${CMAKE_SOURCE_DIR}/use_gpus "${TREE} ${n}" ${count} GPUS ${count}
                     WORKING_DIRECTORY ${CMAKE_SOURCE_DIR})
endforeach()
END
  for tree in a b; do succeeds cmake -B $tree -DTREE=$tree; done
  for tree in a b; do
    mkdir $tree.tmp
    TMPDIR=$PWD/$tree.tmp "$driver/with-fake-gpus" topology ctest --test-dir $tree -j16 -V > $tree.log &
    pids+=($!)
  done
  wait "${pids[0]}" || fail "$(< a.log)"
  wait "${pids[1]}" || fail "$(< b.log)"

  expect_eq "64 1 32 2 32 3" "$(awk '{ print NF - 2 }' log | sort | uniq -c | xargs)"
  expect_eq 8 "$(cut -d' ' -f3- log | xargs -n 1 | sort -u | wc -l)"
  expect_has "$(cat a.log b.log)" "note: waiting for 3 GPUs"
  expect_eq "" "$(grep -H 'note: waiting' a.log b.log | cut -d' ' -f1 | sort | uniq -d)"
  # A test that CTest starts 24 places later than one that wants three may not go first.
  expect_eq "" "$(awk 'NF == 5 && latest[$1] >= $2 + 24 { print } $2 > latest[$1] { latest[$1] = $2 }' log)"
}

run_test "$@"
