#!/usr/bin/env bash
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

test_they_pass_actionlint() {
  succeeds "$ROCM_STACKS/actionlint/bin/actionlint" "$ROCMPROBE_SOURCE"/{.github/workflows,examples/recipes}/*.yml
}

run_test "$@"
