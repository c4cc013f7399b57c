#!/usr/bin/env bash
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# In a repository that has the Action, actionlint also checks it, and the inputs and outputs that the workflows use.
test_they_pass_actionlint() {
  local actionlint=$ROCM_STACKS/actionlint/bin/actionlint
  repository_of_source repository
  cd repository || return
  mkdir -p third_party/rocmprobe
  cp action.yml third_party/rocmprobe
  cp examples/recipes/*.yml .github/workflows
  succeeds "$actionlint"
  sed -i 's/^  device:/  gpu:/' action.yml
  fails "$actionlint"
  expect_has "$out" 'input "device" is not defined'
}

run_test "$@"
