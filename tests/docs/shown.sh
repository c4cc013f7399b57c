#!/usr/bin/env bash
# What the README and the docs show is what happens.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/docs/blocks.bash
source "$(dirname "$0")/blocks.bash"

# The tutorial needs a real ROCm 7: tests/stacks/tutorial.sh follows it.
test_each_console_block_gives_the_output_that_it_shows() {
  local pages
  lines_of pages find "$ROCMPROBE_SOURCE"/{*.md,docs} -name '*.md' ! -name tutorial.md
  extract_blocks console "${pages[@]}"
  cp -r "$ROCMPROBE_SOURCE/examples" .
  for block in blocks/*; do
    sed -n 's/^\$ //p' "$block" | while read -r command; do
      echo "\$ $command"
      bash -c "$command" 2>&1 || true
    done | sed "s|$PWD/||" | diff "$block" -
  done
}

# Other tests run the examples.
test_each_block_of_code_is_an_excerpt_of_an_example() {
  extract_blocks 'bash|cmake|cpp|make|meson|python|toml|yaml' \
    "$ROCMPROBE_SOURCE"/{README.md,docs/howto/*.md,docs/reference/{action,cmake,python}.md}
  local examples
  examples=$(find "$ROCMPROBE_SOURCE"/examples/{kernels,recipes} -type f -exec cat {} +)
  for block in blocks/*; do
    [[ $examples == *"$(< "$block")"* ]] || fail "no example has: $(< "$block")"
  done
}

test_the_shell_example_fills_the_arrays() {
  extract_blocks sh "$ROCMPROBE_SOURCE/docs/reference/commands.md"
  fake_machine 10.1.0 7.16.26385
  expect_eq "ROCm 10, HIP 7.16.26385" "$(bash blocks/001)"
}

run_test "$@"
