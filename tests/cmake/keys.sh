#!/usr/bin/env bash
# One set of keys: CMake, the shell, `get` and JSON give the same value for each.
# shellcheck source=tests/cmake/cases.bash
source "$(dirname "$0")/cases.bash"

expect_same_everywhere() {
  local key wanted assignments
  export GPU_TARGETS=$1
  jq -s '.[0].values + .[1].values' <(rocmprobe --format json) <(rocmprobe targets --format json) > values.json
  copy_project keys
  succeeds configure "-DKEYS=$(jq -r 'keys | join(";")' values.json)"
  assignments=$(rocmprobe env --need rocm && rocmprobe targets --format sh)
  eval "$assignments"
  expect_eq 33 "$(jq length values.json)"
  for key in $(jq -r 'keys[]' values.json); do
    if [[ $(jq ".$key" values.json) == null ]]; then
      [[ ! -e build/keys/$key && ! -v $key ]] || fail "$key is unknown only in JSON"
      exits 3 rocmprobe get "$key"
      continue
    fi
    wanted=$(jq -r "[.$key] | flatten | map(tostring) | join(\";\")" values.json)
    expect_eq "$wanted" "$(< "build/keys/$key")"
    [[ $key != TARGET*_FLAGS ]] || wanted=${wanted//;/ }
    expect_eq "$wanted" "${!key}"
    expect_eq "$wanted" "$(rocmprobe get "$key")"
  done
}

test_on_a_machine_with_gpus() {
  fake_machine 10.1.0 7.16.26385 gfx950 gfx1036
  expect_same_everywhere "gfx942:xnack+,gfx120X-all"
}

test_where_much_is_unknown() {
  fake_machine 6.4.3 - gfx942
  rm machine/dev/kfd
  expect_same_everywhere dcgpu-all
}

# also with: cmake321 cmake44
test_with_a_path_that_looks_like_code() {
  fake_machine 7.0.2 7.0.51831
  # shellcheck disable=SC2016
  export ROCM_PATH='/opt/a b;"c" ${X} @Y@ $(touch hit) `touch hit` \ ]] [ %41'\'
  mv machine/opt/rocm "machine$ROCM_PATH"
  expect_same_everywhere gfx950
  expect_eq "$ROCM_PATH" "$(< build/keys/ROCM_ROOT)"
  [[ ! -e hit ]]
}

test_on_this_machine() {
  need_hip
  expect_same_everywhere gfx90a
}

run_test "$@"
