#!/usr/bin/env bash
# watch.sh [CMAKE ARGS...]: configures the project in this folder, and stops unless it builds for an MI200 and an RX 6800.
set -euo pipefail

prefix=$(dirname "$(realpath "$(command -v rocmprobe)")")/..
cmake -B build -DCMAKE_PROJECT_INCLUDE="$prefix/share/cmake/rocmprobe/ROCmProbeWatch.cmake" -DROCMPROBE_EXPECT=gfx90a,gfx1030 "$@"
