#!/usr/bin/env bash
# Builds this folder into ./build, from a script that evals its commands as FBGEMM's does.
set -euo pipefail

log_and_run() {
  echo "+ $*"
  eval "$*"
}

archs=$(rocmprobe targets --default gfx90a --optional gfx942,gfx950 --sep ,) || exit
log_and_run cmake -S "$(printf %q "$(dirname "$0")")" -B build -DGPU_TARGETS="$archs"
log_and_run cmake --build build
