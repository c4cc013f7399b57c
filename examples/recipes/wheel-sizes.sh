#!/usr/bin/env bash
# wheel-sizes.sh WHEEL: the GPU code for each architecture, and then the three largest shares of any one file.
set -euo pipefail

wheel=$1
rocmprobe audit "$wheel" --sizes
rocmprobe audit "$wheel" --sizes --format json |
  jq -r '[.files[] | {path} + (.sizes | to_entries[])] | sort_by(-.value)[:3][] | "\(.value) \(.key) \(.path)"'
