#!/usr/bin/env bash
# What find_package and rocmprobe_targets add to a configure, with this machine's real HIP.
# shellcheck source=bench/measure.bash
source "$(dirname "$0")/measure.bash"

# added TITLE RUNS AT_MOST_MS [CMAKE ARGS]
added() {
  time_commands "$2" --prepare "rm -rf build" "cmake -B build -DGATE=ON ${4-}" "cmake -B build"
  printf '%-44s %9.0f ms   (target %s)\n' "$1" "$(jq -n "${medians[0]} - ${medians[1]}")" "$3"
  require "${medians[0]} - ${medians[1]} <= $3" "$1"
}

test_bench() {
  cmake_project NONE << 'END'
if(GATE)
  find_package(ROCmProbe REQUIRED)
  rocmprobe_targets(DEFAULT gfx90a OPTIONAL gfx942 gfx950)
endif()
END
  added "added to a configure" 10 500
  added "added to a vendored first configure" 2 20000 "-DROCmProbe_DIR=$ROCMPROBE_SOURCE/cmake"
}

run_test "$@"
