#!/usr/bin/env bash
# check-image.sh FOLDER: whether the Python environment of an unpacked image runs on its users' GPUs.
set -euo pipefail

image=$1
rocmprobe runs --sysroot "$image" /opt/venv --on gfx942,gfx950
