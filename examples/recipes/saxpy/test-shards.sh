#!/usr/bin/env bash
# test-shards.sh COUNT COMMAND...: builds, then starts COUNT shards of a test at once. Each waits for a GPU of its own.
set -euo pipefail

count=$1
shift
((count > 0)) || { echo "test-shards.sh: COUNT must be 1 or more" >&2 && exit 2; }
make
archs=$(sed -n 's/^TARGET_ARCHS := //p' rocm.mk)
seq 0 $((count - 1)) | xargs -P "$count" -I {} \
  rocmprobe lease --device "$archs" -- env GTEST_TOTAL_SHARDS="$count" GTEST_SHARD_INDEX={} "$@"
