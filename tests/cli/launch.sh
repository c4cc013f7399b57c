#!/usr/bin/env bash
# --launch in each of its forms, on a stand-in for HIP. tests/stacks/launch*.sh have the real runtimes.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/audit/linked.bash
source "$(dirname "$0")/../audit/linked.bash"
# shellcheck source=tests/action/job.bash
source "$(dirname "$0")/../action/job.bash"
# shellcheck source=tests/cli/launching.bash
source "$(dirname "$0")/launching.bash"

test_check_names_the_gpu_that_fails_and_its_step() {
  local mode words
  launching_machine
  succeeds rocmprobe check --launch --rocm 7.0
  expect_has "$out" "ok ROCm 7.0" "ok a launch on each GPU found 2 x gfx942"
  exits 1 rocmprobe check --launch --min-devices 3
  while read -r mode words; do
    FAKE_HIP=$mode exits 1 rocmprobe check --launch
    expect_has "$err" "GPU 1 (gfx942 at 0000:02:00.0) failed in $words"
    expect_lacks "$out$err" "GPU 0"
  done << 'END'
full hipMalloc, which takes 4 MiB of its memory: the HIP runtime gave error 2 (hipErrorOutOfMemory)
exit hipMemsetAsync
idle the comparison
crash hipDeviceSynchronize
END
  expect_has "$err" "saying 'dumpable 0, limit 0, ROCr's dump off 1'"
  FAKE_BUSES=2 exits 1 rocmprobe check --launch
  expect_has "$err" "GPU 0 (gfx942 at 0000:01:00.0) runs no kernel"
  expect_lacks "$out$err" "GPU 1"
  TMPDIR=$PWD/absent exits 1 rocmprobe check --launch
  expect_has "$err" "$PWD/absent" "fix: set TMPDIR"
}

test_no_gpu_or_a_broken_runtime_is_a_no_and_no_runtime_cannot_be_told() {
  launching_machine
  HIP_VISIBLE_DEVICES=-1 FAKE_BUSES="" exits 1 rocmprobe check --launch
  FAKE_HIP=no_start exits 1 rocmprobe check --launch
  expect_has "$err" "the launch failed in hipGetDeviceCount" hipErrorNotInitialized
  FAKE_HIP=no_start exits 1 rocmprobe check --launch --devices-from hip
  FAKE_HIP=hang_at_start exits 1 rocmprobe check --launch --timeout 0.3
  expect_has "$err" "the launch failed as the HIP runtime started"
  exits 3 rocmprobe check --launch --no-runtime
  exits 3 rocmprobe check --launch --devices-from topology
  cp -r "$ROCM_PATH/lib" intact
  echo damaged > "$ROCM_PATH/lib/libamdhip64.so.7"
  exits 1 rocmprobe check --launch
  expect_has "$err" "the launch failed in dlopen"
  LD_LIBRARY_PATH=intact succeeds rocmprobe check --launch
  rm -r "${ROCM_PATH:?}/lib"
  exits 3 rocmprobe check --launch
  expect_has "$err" "no libamdhip64.so was found"
}

test_gpus_that_share_a_processor_are_tried_at_once_and_have_their_time() {
  local core
  launching_machine
  rm -r topology
  "$ROCMPROBE_SOURCE/tests/driver/make-topology" topology gfx942{,,,,,,,}
  core=$(sed -nE 's/^Cpus_allowed_list:\s*([0-9]+).*/\1/p' /proc/self/status)
  export FAKE_BUSES=12345678
  FAKE_HIP=hang exits 1 timeout 7 taskset -c "$core" rocmprobe check --launch --timeout 1
  expect_eq 8 "$(grep -c 'found a hang in hipDeviceSynchronize' <<< "$out")"
  [[ -e /proc/self/schedstat ]] || skip "this kernel does not say how long a process has waited"
  FAKE_HIP=slow succeeds taskset -c "$core" rocmprobe check --launch --timeout 1
}

test_an_interrupt_leaves_no_process_and_no_file() {
  launching_machine
  mkdir tmp
  FAKE_HIP=hang MARK=$PWD TMPDIR=tmp rocmprobe check --launch &
  timeout 20 bash -c 'until compgen -G "tmp/*/comgr-*" > found; do sleep 0.02; done'
  kill $!
  wait $! || expect_eq 143 $?
  expect_eq "" "$(ls -A tmp)"
  expect_no_process_with "MARK=$PWD"

  make_module site
  FAKE_HIP=hang MARK=$PWD TMPDIR=tmp PYTHONPATH=site python3 -c 'import signal, sys, rocmprobe
signal.signal(signal.SIGTERM, lambda *_: sys.exit())
rocmprobe.check(launch=True)' &
  timeout 20 bash -c 'until compgen -G "tmp/*/comgr-*" > found; do sleep 0.02; done'
  kill $!
  wait $!
  expect_eq "" "$(ls -A tmp)"
  expect_no_process_with "MARK=$PWD"
}

test_runs_gives_each_gpu_the_verdict_of_its_launch() {
  launching_machine
  program app "$ROCM_PATH/lib/libamdhip64.so.7" -Wl,-rpath,"$ROCM_PATH/lib"
  succeeds rocmprobe runs app --launch
  expect_has "$out" "GPU 0-1" "ok launch"
  export FAKE_HIP=idle
  succeeds rocmprobe runs app
  exits 1 rocmprobe runs app --launch --format json
  expect_eq "[true,true,false,false]" "$(jq -c '[.devices[] | .runs, .launched]' <<< "$out")"
  exits 1 rocmprobe runs app --launch --format markdown
  expect_has "$(grep 'GPU 1, ' <<< "$out")" "does not run"
  TMPDIR=absent exits 1 rocmprobe runs app --launch
  expect_has "$err" "the launch on GPU 0" "the launch on GPU 1"
  exits 2 rocmprobe runs app --launch --on gfx942
  exits 3 rocmprobe runs app --launch --no-runtime
  # As under WSL, only the runtime can list these.
  sed -i /gfx_target_version/d topology/nodes/*/properties
  expect_eq "gfx942:true gfx942:false" "$(verdicts runs app --launch)"
  FAKE_HIP=no_start exits 1 rocmprobe runs app --launch
}

# also with: cmake321
test_cmake_launches_at_every_call() {
  launching_machine
  cmake_project NONE << 'END'
find_package(ROCmProbe REQUIRED)
rocmprobe_check(LAUNCH RESULT first)
set(ENV{FAKE_HIP} idle)
rocmprobe_check(RESULT second DEVICE gfx942 LAUNCH)
message(STATUS "alive: ${first} ${second}")
rocmprobe_check(${LAST})
END
  succeeds configure
  expect_has "$out" "alive: TRUE FALSE"
  FAKE_HIP=idle fails configure -DLAST=LAUNCH
  expect_has "$out" "alive: FALSE FALSE"
  expect_has "$err" "the launch on GPU 1"
}

test_python_the_action_and_the_recipe_launch() {
  launching_machine
  program app "$ROCM_PATH/lib/libamdhip64.so.7" -Wl,-rpath,"$ROCM_PATH/lib"
  make_module site
  pack_the_install
  succeeds "$ROCMPROBE_SOURCE/examples/recipes/gpu-alive.sh" ./app
  PYTHONPATH=site succeeds python3 -c 'import rocmprobe
print(rocmprobe.check(launch=True).requirements[0].wanted, rocmprobe.runs("app", launch=True).devices[1].launched)'
  expect_eq "a launch on each GPU True" "$out"
  export FAKE_HIP=idle
  exits 1 "$ROCMPROBE_SOURCE/examples/recipes/gpu-alive.sh"
  succeeds action
  exits 1 action launch=true
  expect_has "$(< summary.md)" "| FAILED | a launch on GPU 1"
  exits 2 action launch=
}

run_test "$@"
