#!/usr/bin/env bash
# ./dev lint: run every linter, even after one has failed, so that one run shows all there is to fix.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=scripts/packages.sh
source "$source_dir/scripts/packages.sh"

# files PATTERN...: the project's files, new ones included.
files() {
  local file
  git ls-files --cached --others --exclude-standard -- "$@" | while read -r file; do
    [[ ! -f $file ]] || echo "$file"
  done
}

# scripts_for INTERPRETER EXTENSION: by name, or by the #! line.
scripts_for() {
  local file
  files | while read -r file; do
    if [[ $file == *."$2" ]] || head -n 1 "$file" | grep -aqE "^#!.*[/ ]($1)\$"; then
      echo "$file"
    fi
  done
}

compiled_files() {
  jq -r '.[].file' build/lint/compile_commands.json | xargs -d '\n' realpath -m --relative-to=. |
    grep -xFf <(files '*.c' '*.cpp') | sort -u
}

failed=()

# check NAME [XARGS OPTIONS...] COMMAND...: run COMMAND on the files named on stdin.
check() {
  local names
  say "$1"
  names=$(cat)
  [[ -n $names ]] || die "there is no file for $1 to check: lint needs a git checkout"
  xargs -d '\n' "${@:2}" <<< "$names" || failed+=("$1")
}

cd "$source_dir" || exit
need_packages "${dev_build_packages[@]}" clang-format clang-tidy cmake-format shellcheck
python_files=$(scripts_for 'python3?' py)
[[ -z $python_files ]] || need_packages flake8 mypy
cmake --preset dev -B build/lint -DCMAKE_EXPORT_COMPILE_COMMANDS=ON > /dev/null
tidy_files=$(compiled_files)

check clang-format clang-format --dry-run --Werror < <(files '*.c' '*.h' '*.cpp' '*.hpp' '*.hip')
check cmake-lint cmake-lint --suppress-decorations < <(files '*.cmake' '*CMakeLists.txt')
check shellcheck shellcheck --external-sources < <(scripts_for 'sh|bash' sh)
if [[ -n $python_files ]]; then
  check flake8 flake8 --max-line-length 120 <<< "$python_files"
  check mypy mypy --strict --ignore-missing-imports --scripts-are-modules --cache-dir build/mypy <<< "$python_files"
fi
# Without carets, clang-tidy does not print the number of the warnings that it hides in system headers.
check clang-tidy -n 1 -P "$jobs" clang-tidy --quiet -p build/lint --extra-arg=-Wno-unknown-warning-option \
  --extra-arg=-fno-caret-diagnostics <<< "$tidy_files"

((${#failed[@]} == 0)) || die "failed: ${failed[*]}"
