#!/usr/bin/env bash
# check-rocblas.sh PROGRAM_OR_FOLDER: finds why rocBLAS says "Cannot read TensileLibrary.dat".
set -euo pipefail

program=$1
rocmprobe libs rocblas
rocmprobe runs "$program"
