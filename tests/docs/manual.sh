#!/usr/bin/env bash
# The man page, the completion, and the layers that docs/architecture.md describes.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# offers LINE: what completion offers for its last word.
offers() {
  # shellcheck source=packaging/rocmprobe.bash
  source "$ROCMPROBE_PREFIX/share/bash-completion/completions/rocmprobe"
  read -ra COMP_WORDS <<< "$1"
  [[ $1 != *" " ]] || COMP_WORDS+=("")
  COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
  _rocmprobe rocmprobe
  echo "${COMPREPLY[*]}"
}

test_completion() {
  expect_eq "archs audit" "$(offers "rocmprobe a")"
  expect_eq "DEVICE_FP8" "$(offers "rocmprobe --strict get DEVICE_F")"
  expect_eq "--allow-partial --allow-kernel" "$(offers "rocmprobe audit k.so --al")"
  expect_eq "gfx942,gfx950 gfx942,gfx950-all gfx942,gfx950-dcgpu" "$(offers "rocmprobe targets --optional gfx942,gfx95")"
  expect_eq "sh dotenv" "$(offers "rocmprobe env --format ")"
  expect_eq "" "$(offers "rocmprobe audit ")"
}

test_the_man_page_has_every_command_and_option() {
  local page
  page=$(sed 's/\\-/-/g' "$ROCMPROBE_PREFIX/share/man/man1/rocmprobe.1")
  for command in $(offers "rocmprobe "); do
    for word in "$command" $(offers "rocmprobe $command --"); do expect_has "$page" "\\fB$word\\fR"; done
  done
  expect_eq audit "$command"
}

test_dependencies_go_one_way() {
  local above="" folders folder used
  # shellcheck disable=SC2016
  sed -n '/^| Folder/,/^$/s/^| \(`[^|]*\) |.*/\1/p' "$ROCMPROBE_SOURCE/docs/architecture.md" | tr -d '`,' > rows
  expect_eq "$(find "$ROCMPROBE_SOURCE/probe" -mindepth 1 -maxdepth 1 -type d -printf '%f\n' | sort)" "$(xargs -n 1 < rows | sort)"
  while read -r folders; do
    for folder in $folders; do
      for used in $(grep -rhoP '^#include "\K\w+' "$ROCMPROBE_SOURCE/probe/$folder" | sort -u || true); do
        [[ " $above $folder " == *" $used "* ]] || fail "$folder includes $used"
      done
    done
    above+=" $folders"
  done < rows
}

run_test "$@"
