#!/usr/bin/env bash
# The reference pages list all that the product has, and nothing that it lacks.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

docs=$ROCMPROBE_SOURCE/docs/reference

codes() {
  sed -n 's/^ROCMPROBE_CODE(\(.*\), .*)$/\1/p' "$ROCMPROBE_SOURCE/probe/core/codes.def"
}

test_troubleshooting_lists_exactly_the_finding_codes() {
  # shellcheck disable=SC2016
  sed -n 's/^| `\([a-z-]*\)` |.*/\1/p' "$docs/troubleshooting.md" | sort > documented
  grep -qx usage documented
  codes | tr _ - | sort | diff - documented
}

test_every_finding_code_is_used() {
  local code listed
  lines_of listed codes
  for code in "${listed[@]}"; do
    grep -rqE "Code::$code\b" --include='*.cpp' "$ROCMPROBE_SOURCE/probe" || fail "nothing reports $code"
  done
}

test_every_key_and_device_field_is_described() {
  fake_machine 7.0.2 7.0.51831 gfx950
  local name names
  rocmprobe --format json > answers.json
  rocmprobe targets --format json >> answers.json
  lines_of names jq -r '.values, .devices[0]?, .findings[0] | objects | keys[]' answers.json
  expect_has "${names[*]}" ROCM_VERSION TARGET_ARCHS physical_arch fix
  for name in "${names[@]}"; do
    grep -qF "\`$name\`" "$docs/keys.md" || fail "keys.md lacks $name"
  done
}

run_test "$@"
