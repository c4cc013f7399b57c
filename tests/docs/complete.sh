#!/usr/bin/env bash
# The reference pages list all that the product has, and nothing that it lacks.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/audit/linked.bash
source "$(dirname "$0")/../audit/linked.bash"

docs=$ROCMPROBE_SOURCE/docs/reference

defined_codes() {
  sed -n 's/^ROCMPROBE_CODE(\(.*\), .*)$/\1/p' "$ROCMPROBE_SOURCE/probe/core/codes.def"
}

test_troubleshooting_lists_exactly_the_finding_codes() {
  # shellcheck disable=SC2016
  sed -n 's/^| `\([a-z-]*\)` |.*/\1/p' "$docs/troubleshooting.md" | sort > documented
  grep -qx usage documented
  defined_codes | tr _ - | sort | diff - documented
}

test_every_finding_code_is_used() {
  local code listed
  lines_of listed defined_codes
  for code in "${listed[@]}"; do
    grep -rqE "Code::$code\b" --include='*.cpp' "$ROCMPROBE_SOURCE/probe" || fail "nothing reports $code"
  done
}

# first_cells PAGE PATTERN: the names in the first column of the page's tables that match.
first_cells() {
  sed -n 's/^| \([^|]*\) |.*/\1/p' "$1" | grep -oE -- "$2" | sort -u
}

# options_in_help [COMMAND]
options_in_help() {
  rocmprobe "$@" --help | sed -nE 's/^  (--[a-z0-9-]+).*/\1/p' | sort
}

test_each_command_s_page_has_exactly_the_options_of_its_help() {
  local command commands page
  lines_of commands sed -n '/^Commands:/,/^$/s/^  \([a-z]\+\) .*/\1/p' <(rocmprobe --help)
  sed '/^## /q' "$docs/commands.md" | sed -nE 's/^\| \[?`([a-z]+).*/\1/p' | sort | diff - <(printf '%s\n' "${commands[@]}" | sort)
  for command in "${commands[@]}" every; do
    # A command with few options has a section of commands.md, and any other has a page.
    sed -nE "/^## /h; G; s/\n## Options of (.* )?$command\b.*//p" "$docs/commands.md" > section.md
    page=$docs/${command/libs/libraries}.md
    [[ -e $page ]] || page=section.md
    if [[ $command == every ]]; then
      { options_in_help | grep -vx -- --format && echo --help; } | sort
    else
      options_in_help "$command"
    fi | diff - <(sed '/^## [^O]/q' "$page" | first_cells - '--[a-z0-9-]+') || fail "the options of $command differ"
  done
}

test_the_page_of_keys_has_exactly_the_keys() {
  fake_machine 7.0.2 7.0.51831 gfx950
  { rocmprobe --format json && rocmprobe targets --format json; } | jq -r '.values | keys[]' | sort -u > keys
  grep -qx TARGET_ARCHS keys
  first_cells "$docs/keys.md" '[A-Z][A-Z0-9_]{3,}' | diff keys -
}

test_the_page_of_json_has_every_field() {
  need_program clang++-22
  local name names command
  fake_machine 7.2.4 7.2.53211 gfx950
  runtime machine/app 7.2.53211
  gpu_library machine/app/k.so gfx942 "$runtime"
  put opt/rocm/include/rocprim/rocprim.hpp
  for command in report targets check libs archs "audit machine/app --expect native --kernels --sizes" "runs /app"; do
    # shellcheck disable=SC2086
    run rocmprobe $command --format json
    jq 'del(.values) | walk(if type == "object" and .sizes then .sizes = 0 else . end)' <<< "$out"
  done > answers.json
  lines_of names jq -rs '[.. | objects | keys[]] | unique[]' answers.json
  expect_has "${names[*]}" physical_arch fix min_hip loaded_by include_dir holds
  for name in "${names[@]}"; do
    grep -qE "[\`\"]${name}[\`\"]" "$docs/json.md" || fail "json.md lacks $name"
  done
}

test_every_variable_of_ours_is_described() {
  # The others are private: a delimiter in dotenv's output, and what the Python module tells the command.
  grep -rhoE '"ROCMPROBE_[A-Z][A-Z_]+"|\{ROCMPROBE_[A-Z_]+\}|ROCMPROBE_[A-Z_]+\)$' "$ROCMPROBE_SOURCE"/{probe,cmake} \
    --include='*.cpp' --include='*.cmake' | tr -d '"{})' | grep -vxE 'ROCMPROBE_(END|PYTHON_PATH|_.*)' | sort -u > used
  grep -hoE '^\|.*' "$docs"/{commands,environment}.md | grep -oE 'ROCMPROBE_[A-Z_]+' | sort -u | diff used -
}

run_test "$@"
