# shellcheck shell=bash
# Bash completion for rocmprobe. Commands, options and architectures come from the program, so they stay current.

_rocmprobe_words() {
  local program=$1 command=$2 previous=$3 current=$4
  case $command:$previous in
    *:--devices-from) echo auto kfd hip rocminfo none ;;
    env:--format) echo sh dotenv ;;
    targets:--format) echo text json sh dotenv make ;;
    check:--format | audit:--format | runs:--format) echo text json markdown ;;
    *:--format) echo text json ;;
    *:--fp8) echo ocp fnuz none ;;
    *:--need) echo rocm hip none ;;
    *:--default | *:--optional | *:--supported | *:--allow-drop | *:--expect | *:--device | *:--on) _rocmprobe_archs "$program" ;;
    *:--needs | *:--lib) _rocmprobe_libraries "$program" ;;
    *:--setting) compgen -e ;;
    lease:--) compgen -c -- "$current" ;;
    *:--root | *:--sysroot | *:--compiler | *:--torch | *:--baseline | *:--ignore) ;;
    *)
      if [[ $current == -* ]]; then
        { "$program" --help && "$program" ${command:+"$command"} --help; } |
          sed -nE 's/^ {2,10}(-h, *)?(--[a-z0-9-]+).*/\2/p' | awk '!seen[$0]++'
      elif [[ -z $command ]]; then
        _rocmprobe_commands "$program"
      elif [[ $command == get ]]; then
        "$program" get '?' 2>&1 | grep -oE '\b[A-Z]+(_[A-Z0-9]+)+\b' # the error lists the keys
      elif [[ $command == targets || $command == archs ]]; then
        _rocmprobe_archs "$program"
      elif [[ $command == libs ]]; then
        _rocmprobe_libraries "$program"
      fi
      ;;
  esac
}

_rocmprobe_commands() {
  "$1" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'
}

_rocmprobe_archs() {
  echo native
  "$1" archs | sed -n 's/^\(\(gfx\|amdgcn\)[^ ]*\).*/\1/p; s/^Families: //p'
}

_rocmprobe_libraries() {
  "$1" libs --format json 2>&1 | sed -n 's/^ *"name": "\(.*\)",$/\1/p'
}

_rocmprobe() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command="" word commands listed=""
  commands=$(_rocmprobe_commands "$1")
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ -n $command || $'\n'$commands$'\n' != *$'\n'"$word"$'\n'* ]] || command=$word
  done
  # In a list, only the entry after the last comma is completed.
  [[ $current != *,* ]] || listed=${current%,*},
  mapfile -t COMPREPLY < <(compgen -P "$listed" -W "$(_rocmprobe_words "$1" "$command" "$previous" "$current")" -- "${current##*,}")
}

# With no word to offer, bash completes file names.
complete -o default -F _rocmprobe rocmprobe
