#!/usr/bin/env bash
# The man page and the completion.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# offers LINE: what completion offers for its last word.
offers() {
  # As in a user's shell, where a command that fails does not stop the completion.
  set +Eeo pipefail
  trap - ERR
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
  expect_eq gfx1201 "$(offers "rocmprobe targets --allow-drop gfx1201")"
  expect_eq MY_ARCHS "$(MY_ARCHS=gfx942 offers "rocmprobe targets --setting MY_AR")"
  expect_eq "sh dotenv" "$(offers "rocmprobe env --format ")"
  expect_eq "" "$(offers "rocmprobe audit ")"
  fake_machine 7.0.2 7.0.51831
  put opt/rocm/include/rocprim/rocprim.hpp
  expect_eq rocprim "$(offers "rocmprobe targets --needs roc")"
}

test_the_man_page_has_every_command_option_and_key() {
  need_program pandoc
  need_program groff
  local page options keys
  succeeds groff -man -Tascii -P-cbou -ww -Wfont -rLL=200n "$ROCMPROBE_PREFIX/share/man/man1/rocmprobe.1"
  page=$out
  expect_eq "" "$err"
  expect_has "$page" "$(rocmprobe --version)" "NAME rocmprobe - " "ENVIRONMENT Commands lists" "FILES /opt/rocm" /dev/kfd
  expect_lacks "$page" "](" "|---"
  for command in $(offers "rocmprobe "); do
    options=$(offers "rocmprobe $command --")
    expect_has "$options" --strict
    for word in "$command" $options; do grep -qE -- "^ +(--[a-z]+( [A-Z]+)?, )?$word\b" <<< "$page" || fail "it lacks $word"; done
  done
  expect_eq lease "$command"
  read -ra keys <<< "$(offers "rocmprobe get ")"
  expect_has "${keys[*]}" ROCM_VERSION TARGET_ARCHS
  for word in "${keys[@]}"; do grep -qE "^ +([A-Z0-9_]+, )*$word\b" <<< "$page" || fail "it lacks $word"; done
}

run_test "$@"
