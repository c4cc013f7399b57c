#!/usr/bin/env bash
# Checks that a job's three pins of ROCm agree with each other and with the install.
set -euo pipefail

rocmprobe check --rocm "$INDEX_URL" --rocm "$ROCM_PIN" --rocm "$IMAGE"
