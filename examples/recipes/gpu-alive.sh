#!/usr/bin/env bash
# gpu-alive.sh [PROGRAM_OR_FOLDER]: fails unless each visible GPU runs a kernel.
set -euo pipefail

rocmprobe check --launch --min-devices "${GPUS:-1}" --timeout 20

if (($#)); then
  program=$1
  rocmprobe runs "$program" --launch
fi
