#!/usr/bin/env bash
# The Action's second step: runs `check` with the INPUT_* variables, and writes the job's summary and the outputs.
set -euo pipefail
export LC_ALL=C # in Turkish, the capital of i is not I
here=$(dirname "$0")
# shellcheck source=packaging/action/log.sh
source "$here/log.sh"

options=(rocm hip device fp8 min-devices lib torch)

errors=$(mktemp "$RUNNER_TEMP/rocmprobe.XXXXXX")
status=0

# summarise TITLE: standard input goes to the summary, indented so that it stays text.
summarise() {
  printf '\n### rocmprobe: %s\n\n' "$1"
  tr '\r' '\n' | sed '/^::/d; s/^/    /'
} >> "$GITHUB_STEP_SUMMARY"

# refuse PROBLEM FIX
refuse() {
  annotate_error "$@"
  summarise failed <<< "$1"$'\n'"fix: $2"
  exit 2
}

# refuse_if_cut_short INPUT TEXT: YAML reads a version with no quotes as a number, which loses its final zeros.
refuse_if_cut_short() {
  local workflows=${GITHUB_WORKSPACE:-.}/.github file
  if [[ $2 =~ ^[0-9]+$ ]]; then
    refuse "the input $1 is $2, which is what YAML makes of $2.0 without quotes" \
      "write $1: '$2.0' with the quotes, in a matrix too; for any $2, write $1: '$2.x'"
  fi
  [[ $2 =~ ^[0-9]+\.[0-9]+$ ]] || return 0
  # Only the workflow's own text shows whether this was a longer number.
  file=$(grep -rlsE --include='*.yml' --include='*.yaml' \
    "^([^#]*[[,[:space:]])?${2/./\\.}0+\s*([],}#]|\$)" "$workflows" | head -n 1) || true
  if [[ -n $file ]]; then
    refuse "the input $1 is $2, which is what YAML makes of the ${2}0 without quotes in ${file@Q}" \
      "write '${2}0' there, with the quotes; if $2 is meant, write $1: '$2.x'"
  fi
}

# An empty output would read as no GPU, and `need` does not cover these. Of two values for one output, the later counts.
printf '%s=unknown\n' DEVICE_COUNT DEVICE_ARCHS DEVICE_FP8 >> "$GITHUB_OUTPUT"

# GitHub only warns of a misspelt input, and its requirement would be lost. Its JSON has one name on each line.
while read -r name; do
  [[ " package need launch ${options[*]} " == *" ${name,,} "* ]] ||
    refuse "there is no input ${name@Q}" "the inputs are package need ${options[*]} launch"
done < <(sed -nE 's/^\s*"([^"]*)":.*/\1/p' <<< "$ALL_INPUTS")

# Each line of an input is one requirement. One with no line is given as empty, for rocmprobe to refuse.
requirements=()
for option in "${options[@]}"; do
  variable=INPUT_${option//-/_}
  variable=${variable^^}
  mapfile -t lines < <(sed -E 's/^\s+|\s+$//g; /^$/d' <<< "${!variable}")
  for line in "${lines[@]-}"; do
    [[ $option != @(rocm|hip) ]] || refuse_if_cut_short "$option" "$line"
    [[ $line == any ]] || requirements+=("--$option=$line")
  done
done

# A misspelt expression is empty, and must not turn the launch off.
case ${INPUT_LAUNCH,,} in
  true) requirements+=(--launch) ;;
  false) ;;
  *) refuse "the input launch is ${INPUT_LAUNCH@Q}" "write launch: true or launch: false" ;;
esac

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
