#!/usr/bin/env bash
# The Action's second step: runs `check` with the INPUT_* variables, and writes the job's summary and the outputs.
set -euo pipefail

options=(rocm hip device fp8 min-devices lib torch)

# Each line of an input is one requirement. One with no line is given as empty, for rocmprobe to refuse.
requirements=()
for option in "${options[@]}"; do
  variable=INPUT_${option//-/_}
  variable=${variable^^}
  mapfile -t lines < <(sed -E 's/^\s+|\s+$//g; /^$/d' <<< "${!variable}")
  for line in "${lines[@]-}"; do
    [[ $line == any ]] || requirements+=("--$option=$line")
  done
done

errors=$(mktemp "$RUNNER_TEMP/rocmprobe.XXXXXX")
status=0

# summarise TITLE: standard input goes to the summary, indented so that it stays text.
summarise() {
  printf '\n### rocmprobe: %s\n\n' "$1"
  tr '\r' '\n' | sed '/^::/d; s/^/    /'
} >> "$GITHUB_STEP_SUMMARY"

# GitHub only warns of a misspelt input, and its requirement would be lost. Its JSON has one name on each line.
while read -r name; do
  [[ " package need ${options[*]} " != *" ${name,,} "* ]] || continue
  problem="there is no input ${name@Q}"
  fix="fix: the inputs are package need ${options[*]}"
  echo "::error title=rocmprobe::${problem//%/%25}%0A$fix"
  summarise failed <<< "$problem"$'\n'"$fix"
  exit 2
done < <(sed -nE 's/^\s*"([^"]*)":.*/\1/p' <<< "$ALL_INPUTS")

# With no requirement, `check` wants both versions. Where only one is needed, any release of it will do.
need=${INPUT_NEED//[[:space:]]/}
if ((${#requirements[@]} == 0)) && [[ $need == @(rocm|hip) ]]; then requirements=("--$need=>=1"); fi
if ((${#requirements[@]})) || [[ $need == *,* ]]; then
  verdict=$(rocmprobe check --format markdown "${requirements[@]}" 2> "$errors") || status=$?
  cat "$errors" >&2
  if [[ -n $verdict ]]; then
    tee -a "$GITHUB_STEP_SUMMARY" <<< "$verdict"
  else
    summarise failed < "$errors"
  fi
fi

if ((status == 0)); then
  keys=$(rocmprobe env --format dotenv "--need=$need" 2> "$errors") || status=$?
  cat "$errors" >&2
  ((status == 0)) || summarise failed < "$errors"
fi
# A job may go on after a failure, and still wants what is known. A second error would only repeat the first.
((status == 0)) || keys=$(ROCMPROBE_STRICT=0 rocmprobe env --format dotenv --need none 2> "$errors") || exit $status
echo "$keys" >> "$GITHUB_OUTPUT"
summarise "this machine" <<< "$keys"
exit $status
