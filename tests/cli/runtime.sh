#!/usr/bin/env bash
# A HIP runtime or a rocminfo that misbehaves gives `failed` in time, leaves no process, and never costs the versions.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# build_runtime FOLDER VERSION_NUMBER
build_runtime() {
  mkdir -p "$1"
  cc -shared -fPIC -DVERSION="$2" "$ROCMPROBE_SOURCE/tests/cli/fake_hip.c" -o "$1/libamdhip64.so.7"
}

live_install() {
  fake_machine 7.0.2 7.0.51831
  put_program opt/rocm/bin/hipcc
  unset ROCMPROBE_SYSROOT
  export ROCM_PATH=$PWD/machine/opt/rocm
  PATH=$ROCM_PATH/bin:$PATH
  build_runtime "$ROCM_PATH/lib" 70051831
}

# expect_failed SOURCE WORDS
expect_failed() {
  succeeds timeout 20 env "MARK=$PWD" rocmprobe --format json --devices-from "$1" --timeout 2
  expect_eq "failed null 7.0.2 7.0.51831" \
    "$(jq -r '.values | "\(.DEVICE_STATUS) \(.DEVICE_COUNT) \(.ROCM_VERSION) \(.HIP_VERSION)"' <<< "$out")"
  expect_has "$out" "$2"
  expect_no_process_with "MARK=$PWD"
}

test_a_runtime_that_works() {
  live_install
  export ROCMPROBE_DEVICES_FROM=hip
  expect_eq "gfx942 7.0.51831 " "$(values DEVICE_ARCHS HIP_RUNTIME_VERSION) $(problems)"
  expect_eq "skipped null" "$(ROCMPROBE_NO_RUNTIME=1 values DEVICE_STATUS HIP_RUNTIME_VERSION)"
}

test_a_runtime_that_misbehaves() {
  live_install
  while read -r mode words; do
    FAKE_HIP=$mode expect_failed hip "$words"
  done << 'END'
hang gave no answer in 2 s
crash crashed (Segmentation fault)
exit ended its process without an answer
flood limit of 64 MiB
error error 999
count counts -7 devices
garbage as an architecture
END
  echo damaged > "$ROCM_PATH/lib/libamdhip64.so.7"
  expect_failed hip "cannot be loaded"
}

test_a_rocminfo_that_misbehaves() {
  live_install
  local gpu='Agent 1\\n Name: gfx942\\n Device Type: GPU\\n'
  while IFS='|' read -r script words; do
    put_program opt/rocm/bin/rocminfo "#!/bin/sh\n$script\n"
    expect_failed rocminfo "$words"
  done << END
setsid sleep 60 & trap '' TERM; sleep 60|gave no answer in 2 s
kill -SEGV \$\$|crashed
exec yes|limit of 64 MiB
echo 'hsa api call failure at: rocminfo.cc:1'|a failed HSA call
true|is empty
echo 'rocminfo: error while loading shared libraries: libhsa.so.1' >&2; exit 127|shared libraries: libhsa.so.1
echo 'something new went wrong' >&2; exit 1|something new went wrong
echo 'Assertion failed' >&2; kill -ABRT \$\$|Assertion failed
printf '$gpu'|does not end in
printf '$gpu*** Done ***'; exit 8|status 8
END
}

test_a_background_child_of_rocminfo_does_not_hold_up_the_answer() {
  live_install
  put_program opt/rocm/bin/rocminfo "#!/bin/sh\nsleep 60 &\necho 'Agent 1\nName: gfx942\n*** Done ***'\n"
  succeeds timeout 20 env "MARK=$PWD" rocmprobe get DEVICE_ARCHS --devices-from rocminfo
  expect_eq gfx942 "$out"
  expect_no_process_with "MARK=$PWD"
}

test_the_caller_s_own_children_are_left_alone() {
  live_install
  bash -c 'exec > >(sleep 0.3; cat > copy; touch finished); exec rocmprobe get HIP_RUNTIME_VERSION'
  timeout 20 bash -c 'until [[ -e finished ]]; do sleep 0.05; done'
  expect_eq 7.0.51831 "$(< copy)"
}

test_headers_and_runtime_from_different_installs() {
  live_install
  build_runtime other 70253211
  export LD_LIBRARY_PATH=$PWD/other
  expect_eq "7.2.53211 runtime-version-differs" "$(values HIP_RUNTIME_VERSION) $(ROCMPROBE_DEVICES_FROM=none problems)"
}

test_the_runtime_is_compared_with_the_kernel_and_answers_for_an_old_one() {
  live_install
  local driver=$ROCMPROBE_SOURCE/tests/driver
  "$driver/make-topology" topology gfx942 gfx1100
  succeeds "$driver/with-fake-gpus" topology rocmprobe env
  expect_has "$err" "the gfx1100 GPU cannot be used: the HIP runtime does not list it"
  sed -i /gfx_target_version/d topology/nodes/*/properties
  expect_eq gfx942 "$("$driver/with-fake-gpus" topology rocmprobe get DEVICE_ARCHS)"
  put_program opt/rocm/bin/rocminfo "#!/bin/sh\necho 'Agent 1\nName: gfx803\n*** Done ***'\n"
  expect_eq gfx803 "$(FAKE_HIP=crash "$driver/with-fake-gpus" topology rocmprobe get DEVICE_ARCHS)"
}

test_the_runtime_s_list_decides_a_check() {
  live_install
  local gpus=("$ROCMPROBE_SOURCE/tests/driver/with-fake-gpus" topology)
  "$ROCMPROBE_SOURCE/tests/driver/make-topology" topology gfx1100 gfx942
  succeeds "${gpus[@]}" rocmprobe check --device gfx1100 --min-devices 2 --no-runtime
  exits 1 "${gpus[@]}" rocmprobe check --device gfx1100
  exits 1 "${gpus[@]}" rocmprobe check --min-devices 2
  expect_has "$out" "gfx942, and 1 that this HIP cannot drive"
  # This runtime drives a gfx942 whatever the table says of its version.
  succeeds "${gpus[@]}" rocmprobe check --device gfx942 --assume-hip 5.6
  expect_lacks "$err" "gfx942 GPU cannot be used"
}

test_the_runtime_decides_on_a_gpu_that_is_not_in_the_table() {
  live_install
  local gpus=("$ROCMPROBE_SOURCE/tests/driver/with-fake-gpus" topology)
  export ROCMPROBE_LEASE_DIR=$PWD
  "$ROCMPROBE_SOURCE/tests/driver/make-topology" topology gfx1420 gfx942
  succeeds "${gpus[@]}" rocmprobe get DEVICE_COUNT
  expect_has "$err" "the gfx1420 GPU cannot be used"
  expect_eq gfx942 "$(HIP_VISIBLE_DEVICES=0 "${gpus[@]}" rocmprobe get DEVICE_ARCHS)"
  exits 1 "${gpus[@]}" rocmprobe check --device gfx1420
  exits 3 "${gpus[@]}" rocmprobe check --device gfx1420 --no-runtime
  expect_eq 0 "$("${gpus[@]}" rocmprobe lease -- printenv HIP_VISIBLE_DEVICES)"
  FAKE_HIP=crash exits 3 "${gpus[@]}" rocmprobe lease -- true
  rm -r topology
  "$ROCMPROBE_SOURCE/tests/driver/make-topology" topology gfx1420
  FAKE_HIP=new exits 3 "${gpus[@]}" rocmprobe lease --no-runtime -- true
  FAKE_HIP=new succeeds "${gpus[@]}" rocmprobe lease --strict -- true
}

test_a_feature_that_the_runtime_has_otherwise_is_reported_and_decides() {
  live_install
  local gpus=("$ROCMPROBE_SOURCE/tests/driver/with-fake-gpus" topology)
  "$ROCMPROBE_SOURCE/tests/driver/make-topology" topology gfx942
  succeeds "${gpus[@]}" rocmprobe check --device gfx942:xnack- --strict
  HSA_XNACK=1 exits 1 "${gpus[@]}" rocmprobe check --device gfx942:xnack+
  expect_has "$err" "lists gfx942:sramecc+:xnack-, where the kernel's topology gives gfx942:sramecc+:xnack+"
}

test_no_note_calls_an_unknown_version_known() {
  fake_machine 7.0.2 -
  expect_lacks "$(rocmprobe)" "is known"
  fake_machine 7.0.2 7.0.51831
  expect_has "$(rocmprobe)" "HIP_VERSION is known"
}

test_get_and_a_sysroot_load_nothing() {
  live_install
  put_program opt/rocm/bin/rocminfo "#!/bin/sh\ntouch '$PWD/ran'\n"
  export FAKE_HIP_MARK=$PWD/loaded
  "$ROCMPROBE_SOURCE/tests/driver/make-topology" topology gfx942 gfx1100
  succeeds "$ROCMPROBE_SOURCE/tests/driver/with-fake-gpus" topology rocmprobe get DEVICE_ARCHS
  succeeds rocmprobe get HIP_VERSION
  succeeds rocmprobe --sysroot machine --root /opt/rocm --devices-from rocminfo
  succeeds rocmprobe --no-runtime --devices-from rocminfo
  [[ ! -e loaded && ! -e ran ]]
  # The same marks do show a command that loads and runs them.
  succeeds rocmprobe --devices-from rocminfo
  [[ -e loaded && -e ran ]]
}

run_test "$@"
