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
    "$ROCMPROBE_SOURCE"/{README.md,docs/howto/*.md,docs/reference/python.md}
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

# cp is the one program that the simulated driver cannot fool.
test_a_machine_that_is_sent_as_contributing_says_becomes_a_test() {
  need_hip
  need_program rocminfo
  extract_blocks sh "$ROCMPROBE_SOURCE/CONTRIBUTING.md"
  make_gpus gfx90a gfx1030
  succeeds on_gpus bash -ec "$(sed 's|/sys/class/kfd/kfd/topology|topology|' blocks/001)"
  mkdir captures
  tar -xf machine.tar.gz -C captures
  expect_has "$(< captures/machine/launch.txt)" "ok a launch on each GPU found gfx90a, gfx1030"
  # shellcheck disable=SC2016
  sed -n '/^ *```text/,/^ *```$/{/```/!s/^ *//p}' "$ROCMPROBE_SOURCE/CONTRIBUTING.md" > captures/INDEX.tsv
  export CAPTURES=$PWD/captures
  succeeds bash "$ROCMPROBE_SOURCE/tests/captures.sh" test_every_capture_gives_its_listed_answer
  sed -i '$s/gfx1030/gfx1100/' captures/INDEX.tsv
  fails bash "$ROCMPROBE_SOURCE/tests/captures.sh" test_every_capture_gives_its_listed_answer
  expect_has "$err" "wanted '2: gfx90a gfx1100', got '2: gfx90a gfx1030'"
}

run_test "$@"
