#!/usr/bin/env bash
# Follows docs/tutorial.md inside a complete ROCm 7: it saves the page's files, and its commands print what it shows.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# split_into FOLDER: the page's blocks, as NNN.console, or as NNN.NAME where the text above names a file.
split_into() {
  awk -v folder="$1" '
    /^```/ && file != "" { file = name = ""; next }
    /^```/ {
      if ($0 == "```console") name = "console"
      if (name == "") { print "nothing says what to do with the block on line " NR > "/dev/stderr"; exit 1 }
      file = sprintf("%s/%03d.%s", folder, ++count, name)
      next
    }
    file != "" { print > file; next }
    match($0, /`[^`]+`:$/) { name = substr($0, RSTART + 1, RLENGTH - 3) }' "$ROCMPROBE_SOURCE/docs/tutorial.md"
}

# Debian's versions move.
without_versions() {
  sed -E 's/\b7\.[0-9]+\.[0-9]+ */7.x.y /g; s/clang\+\+-[0-9]+/clang++-N/g; s/llvm-[0-9]+/llvm-N/g'
}

# follow BLOCK: runs its commands in this shell. Each must succeed. A line of `...` stands for any lines.
follow() {
  local command commands printed pattern
  lines_of commands sed -n 's/^\$ //p' "$1"
  for command in "${commands[@]}"; do
    echo "\$ $command" >> "$1.printed"
    eval "$command" >> "$1.printed" 2>&1 || fail "this failed:"$'\n'"$(< "$1.printed")"
  done
  printed=$(sed "s|$home|/home/you|g; /^Warning: .*SharedSignalPool/d" "$1.printed" | without_versions)
  pattern=$(without_versions < "$1" | sed 's/[][\\*?()]/\\&/g; s/^\.\.\.$/*/')
  # shellcheck disable=SC2053
  [[ $printed == $pattern ]] || fail "the tutorial shows:"$'\n'"$(< "$1")"$'\n'"and this was printed:"$'\n'"$printed"
}

test_each_step_gives_what_it_shows() {
  local block steps=$PWD/steps home=$PWD/home library=$PWD/home/scale/build/libscale.so
  mkdir "$steps" "$home"
  split_into "$steps"
  ln -s "$ROCMPROBE_SOURCE" "$home/rocmprobe"
  export HOME=$home
  unset FAKEKFD_LIBRARY # the reader builds it
  ulimit -Sc 0
  cd "$home" || exit
  for block in "$steps"/*; do
    case $block in
      *.console) follow "$block" ;;
      *) cp "$block" "${block#"$steps"/???.}" ;;
    esac
    [[ ! -f $library ]] || archs_in "$library" >> "$home/held"
  done
  # By a reading that is not rocmprobe's, the library is first whole and then broken.
  expect_eq $'gfx942 gfx950\ngfx942' "$(uniq "$home/held")"
}

run_test "$@"
