#!/usr/bin/env bash
# The README's set-up commands, in a copy of the source with no build.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/docs/blocks.bash
source "$(dirname "$0")/../docs/blocks.bash"

test_run_and_install() {
  extract_blocks sh "$ROCMPROBE_SOURCE/README.md"
  mkdir copy home
  tar -C "$ROCMPROBE_SOURCE" --exclude='./build*' --exclude=.git -c . | tar -C copy -x
  # CI has just run `./dev test`.
  succeeds env -C copy HOME="$PWD/home" bash -ec "$(cat blocks/* | grep -v '^./dev test')"
  expect_has "$out" "rocmprobe targets"
  succeeds home/.local/bin/rocmprobe --version
}

run_test "$@"
