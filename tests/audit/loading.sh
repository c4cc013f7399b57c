#!/usr/bin/env bash
# What each HIP loads. tests/stacks/real_launches.sh compares the table with the real runtimes.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/audit/linked.bash
source "$(dirname "$0")/linked.bash"

# statuses FILE HIP...: the exit status of --for-hip with each.
statuses() {
  local version
  for version in "${@:2}"; do
    run rocmprobe audit "$1" --for-hip "$version"
    echo "$status"
  done | xargs
}

test_each_format_has_its_oldest_hip() {
  need_program clang++-22
  hip v4.so gfx1030 -mcode-object-version=4
  hip v5.so gfx1030 -mcode-object-version=5
  hip v6.so gfx1030
  hip generic.so gfx10-3-generic
  COMPRESSED_BUNDLE_FORMAT_VERSION=2 hip z2.so gfx1030 -mcode-object-version=4 --offload-compress
  hip z3.so gfx1030 -mcode-object-version=4 --offload-compress
  succeeds rocmprobe audit v4.so v5.so v6.so generic.so z2.so z3.so --format json
  expect_eq "5.2 5.7 6.3 6.4 6.3 6.4" "$(jq -r '[.files[].min_hip] | join(" ")' <<< "$out")"
  expect_eq "1 0 0 0" "$(statuses v5.so 5.2 6.0 6.2 7.16)"
  expect_eq "1 1 0" "$(statuses z3.so 6.2 6.3.42134 6.4)"
  exits 1 rocmprobe audit v6.so --for-hip 6.1
  expect_has "$err" "code object v6, which HIP 6.1 does not load" "use HIP 6.3 or newer"
  exits 1 rocmprobe audit v6.so --for-hip 5.2 --for-hip 6.1 --for-hip 7.2
  expect_has "$err" "HIP 5.2 does not load" "HIP 6.1 does not load"
  exits 2 rocmprobe audit v6.so --for-hip newest
  exits 2 rocmprobe audit v6.so --for-hip=
}

test_a_file_must_link_that_hip_and_need_no_newer_symbol_version() {
  need_program clang++-22
  echo 'hip_6.4 { f; };' > versions
  library libamdhip64.so.6 -Wl,--version-script=versions
  gpu_library dist/k.so gfx1030 -mcode-object-version=4
  cc -shared -fPIC -x c - -x none libamdhip64.so.6 -o dist/host.so <<< 'void f(void); void g(void) { f(); }'
  objcopy --only-keep-debug dist/host.so dist/host.debug
  expect_eq "1 1 0 1" "$(statuses dist 5.7 6.2 6.4 7.0)"
  exits 1 rocmprobe audit dist --for-hip 6.2
  expect_has "$out" "MISSING hip_6.4 of libamdhip64.so.6 in dist/host.so"
  fake_machine 7.2.4 7.2.53211 gfx1030
  runtime machine/opt/rocm/lib 7.2.53211
  expect_eq gfx1030:false "$(verdicts audit dist --expect native)"
  runtime machine/other 6.4.43484
  expect_eq gfx1030:null "$(LD_LIBRARY_PATH=/other verdicts audit dist --expect native)"
  cp libamdhip64.so.6 dist
  expect_eq gfx1030:true "$(verdicts audit dist --expect native)"
}

test_a_runtime_that_was_not_measured_cannot_tell() {
  need_program clang++-22
  hip k.so gfx1030
  expect_eq "1 3 0" "$(statuses k.so 6.1 6.2 6.3)"
  fake_machine 6.2.4 6.2.41134 gfx1030
  expect_eq gfx1030:null "$(verdicts audit k.so --expect native)"
  expect_eq load-undecided "$(codes audit k.so --expect native)"
}

test_only_the_code_that_the_gpu_would_get_must_load() {
  need_program clang++-22
  hip k.so gfx1030,gfx11-generic
  fake_machine 6.3.3 6.3.42134 gfx1030
  succeeds rocmprobe audit k.so --expect native
  fake_machine 6.3.3 6.3.42134 gfx1100
  expect_eq format-not-loaded "$(codes audit k.so --expect native)"
}

test_a_gpu_after_one_with_no_code_fails_too_until_that_is_hidden() {
  need_program clang++-22
  hip k.so gfx1100
  fake_machine 7.2.4 7.2.53211 gfx1100 gfx1036 gfx1100
  expect_eq "gfx1100:true gfx1036:false gfx1100:false" "$(verdicts audit k.so --expect native)"
  expect_eq "arch-missing device-obstructed" "$(codes audit k.so --expect native)"
  exits 1 rocmprobe audit k.so --expect native
  expect_has "$err" HIP_VISIBLE_DEVICES=0,2
  HIP_VISIBLE_DEVICES=0,2 succeeds rocmprobe audit k.so --expect native
}

test_an_old_runtime_stops_at_any_bundle_that_lacks_the_gpu() {
  need_program clang++-22
  local hip results=()
  hip other.o gfx1030 -mcode-object-version=4
  hip k.so gfx90a,gfx1030 -mcode-object-version=4 -Wl,other.o
  for hip in 5.2.21153 6.0.32831 6.1.40091; do
    fake_machine - $hip gfx90a
    results+=("$(verdicts audit k.so --expect native --allow-partial)")
  done
  expect_eq "gfx90a:false gfx90a:false gfx90a:true" "${results[*]}"
}

test_an_override_is_advised_and_passes_only_within_a_generation() {
  need_program clang++-22
  hip k.so gfx1030
  fake_machine 7.2.4 7.2.53211 gfx1032
  exits 1 rocmprobe audit k.so --expect native
  expect_has "$err" HSA_OVERRIDE_GFX_VERSION=10.3.0
  HSA_OVERRIDE_GFX_VERSION=10.3.0 succeeds rocmprobe audit k.so --expect native
  fake_machine 7.2.4 7.2.53211 gfx1201
  exits 1 rocmprobe audit k.so --expect native
  expect_lacks "$err" HSA_OVERRIDE
  HSA_OVERRIDE_GFX_VERSION=10.3.0 exits 3 rocmprobe audit k.so --expect native
  expect_has "$err" "of another generation"
}

run_test "$@"
