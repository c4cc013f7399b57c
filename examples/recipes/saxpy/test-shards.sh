#!/usr/bin/env bash
# test-shards.sh COUNT COMMAND...: builds, then starts COUNT shards of a test at once. Each waits for a GPU of its own.
set -euo pipefail

count=$1
shift
make
seq 0 $((count - 1)) |
  xargs -P "$count" -I {} rocmprobe lease -- env GTEST_TOTAL_SHARDS="$count" GTEST_SHARD_INDEX={} "$@"
