#!/usr/bin/env bash
# Chooses a wheel's architectures, runs the build command given as arguments, and audits what it made.
set -euo pipefail

PYTORCH_ROCM_ARCH=$(rocmprobe targets gfx908,gfx90a,gfx942 --optional gfx950) || exit
export PYTORCH_ROCM_ARCH

# Only for the arguments of a command that goes through eval, where a ; would end the command.
export ARCHS_FOR_EVAL=${PYTORCH_ROCM_ARCH//;/,}

eval "$(rocmprobe env || echo false)" || exit
# shellcheck disable=SC2154
echo "building for ROCm ${rocm_version_arr[0]}.${rocm_version_arr[1]}, with HIP ${hip_version_arr[0]}.${hip_version_arr[1]}"

"$@"
rocmprobe audit dist/*.whl --expect "$PYTORCH_ROCM_ARCH" --kernels
