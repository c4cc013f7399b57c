#!/usr/bin/env bash
# diagnose.sh PROGRAM_OR_FOLDER: finds why a program says "invalid device function", or the like.
set -euo pipefail

program=$1
rocmprobe runs "$program"
