# shellcheck shell=bash
# What the benchmarks share. They use the tests' library too, and fail when a figure misses its target.
# shellcheck source=tests/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../tests/lib.sh"

# For taskset: the first one or two of the cores that we may use.
two_cores=$(python3 -c 'import os; print(*sorted(os.sched_getaffinity(0))[:2], sep=",")')
# shellcheck disable=SC2034 # the benchmarks use it
one_core=${two_cores%,*}

# time_commands RUNS COMMAND...: times them side by side, with no shell, and sets $medians, in milliseconds.
# They take turns, so that a change in the machine's speed falls on each alike: ten runs at a time, or one if there are few.
time_commands() {
  local left turn=$(($1 > 10 ? 10 : 1)) warmup=$(($1 > 10 ? 3 : 1))
  rm -f times.*.json
  for ((left = $1; left > 0; left -= turn)); do
    hyperfine --shell=none --warmup "$warmup" --runs "$((left < turn ? left : turn))" --style none \
      --export-json "times.$left.json" "${@:2}" 2> hyperfine.log || fail "$(< hyperfine.log)"
    ((turn > 1)) || warmup=0
  done
  mapfile -t medians < <(jq -s 'map([.results[].times]) | transpose[] | add | sort |
    (.[length / 2 | floor] + .[(length - 1) / 2 | floor]) * 500' times.*.json)
}

# ratio A B
ratio() {
  jq -n "$1 / $2"
}

# require EXPRESSION TARGET
require() {
  jq -en "$1" > /dev/null || fail "the target is missed: $2"
}

# require_time TITLE MILLISECONDS AT_MOST
require_time() {
  printf '%-44s %9.0f ms   (target %s)\n' "$@"
  require "$2 <= $3" "$1"
}

# race TITLE RUNS OURS PEER AT_LEAST: ours must be AT_LEAST times as fast. Check first that their answers agree.
race() {
  time_commands "$2" "$3" "$4"
  printf '%-44s %9.2f ms   peer %9.1f ms   %7.2f times as fast (target %s)\n' "$1" "${medians[@]}" \
    "$(ratio "${medians[1]}" "${medians[0]}")" "$5"
  require "${medians[1]} / ${medians[0]} >= $5" "$1"
}

# peak_megabytes COMMAND...
peak_megabytes() {
  command time -f %M -o peak "$@" > /dev/null
  ratio "$(tail -n 1 peak) * 1024" 1000000
}

# require_memory TITLE MEGABYTES COMMAND...
require_memory() {
  local megabytes
  megabytes=$(peak_megabytes "${@:3}")
  printf '%-44s %9.1f MB   (target %s)\n' "memory, $1" "$megabytes" "$2"
  require "$megabytes < $2" "memory, $1"
}
