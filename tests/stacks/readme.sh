#!/usr/bin/env bash
# The set-up commands of the README and of docs/howto/install.md, in a copy of the source with no build.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/docs/blocks.bash
source "$(dirname "$0")/../docs/blocks.bash"

# follow PAGE: runs its commands, but for two that CI has just run.
follow() {
  rm -rf blocks
  extract_blocks sh "$ROCMPROBE_SOURCE/$1"
  succeeds env -C copy HOME="$PWD/home" PATH="$PWD/venv/bin:$PATH" PIP_NO_INDEX=1 \
    CMAKE_TOOLCHAIN_FILE="$PWD/unoptimised.cmake" \
    bash -ec "$(cat blocks/* | grep -vE '^./dev (test|package)')"
}

# One test, so that the two pages share a build.
test_the_readme_and_the_install_page() {
  local package
  copy_source copy
  mkdir home copy/build
  cp -r "$ROCMPROBE_SOURCE/build/dist" copy/build
  # Optimising would only make the test slow.
  echo 'set(CMAKE_CXX_FLAGS_RELEASE "" CACHE STRING "")' > unoptimised.cmake
  "$ROCM_STACKS/python39/bin/python" -m venv venv

  follow README.md
  expect_has "$out" "rocmprobe targets"
  succeeds home/.local/bin/rocmprobe --version
  expect_has "$(< copy/README.md)" "release ${out#rocmprobe }"
  expect_has "$(< copy/CHANGELOG.md)" "## ${out#rocmprobe }"
  [[ -s home/.local/share/man/man1/rocmprobe.1 ]]

  rm -r home/.local
  follow docs/howto/install.md
  succeeds venv/bin/rocmprobe --version
  succeeds home/.local/bin/rocmprobe --version
  for package in copy/build/dist/rocmprobe*; do expect_has "$(< copy/docs/howto/install.md)" "${package##*/}"; done
}

run_test "$@"
