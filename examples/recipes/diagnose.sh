#!/usr/bin/env bash
# diagnose.sh LIBRARIES: finds why a program says "invalid device function".
set -euo pipefail

libraries=$1
rocmprobe
rocmprobe audit "$libraries" --expect native
