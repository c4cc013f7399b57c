#!/usr/bin/env bash
# rocmprobe lease. Each test has a sysroot, and so a place for its locks, of its own.
# The leased shells expand their own variables.
# shellcheck disable=SC2016 source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

declare -A pid
show_mask=(rocmprobe lease -- printenv HIP_VISIBLE_DEVICES)

# await COMMAND...: until it succeeds.
await() {
  local tries
  for ((tries = 0; tries < 1000; tries++)); do
    ! "$@" || return 0
    sleep 0.02
  done
  fail "this never came true: $*"
}

is_gone() {
  [[ ! -e /proc/$1 ]] || grep -qs '^State:.Z' "/proc/$1/status"
}

# hold NAME [LEASE OPTION...]: in the background, a command that writes its mask to NAME.gpus, and ends with `release`.
hold() {
  "${as[@]}" rocmprobe lease "${@:2}" -- sh -c 'echo $HIP_VISIBLE_DEVICES > $0.new; mv $0.new $0.gpus
    until [ -e $0.done ] || [ ! -e $0.gpus ]; do sleep 0.02; done' "$1" 2> "$1.err" &
  pid[$1]=$!
}

release() {
  touch "$1.done"
  wait "${pid[$1]}"
}

# expect_gets NAME MASK
expect_gets() {
  await test -e "$1.gpus"
  expect_eq "$2" "$(< "$1.gpus")"
}

expect_waits() {
  await grep -q "waiting for" "$1.err"
  [[ ! -e $1.gpus ]] || fail "$1 runs, on $(< "$1.gpus")"
}

machine_with() {
  as=()
  fake_machine 7.0.2 7.0.51831 "$@"
}

test_the_command_runs_as_it_would_alone_on_only_its_gpus() {
  machine_with gfx90a gfx950 gfx942 gfx950
  succeeds rocmprobe lease --gpus 2 --fp8 ocp -- sh -c 'rocmprobe get DEVICE_ARCHS; printf "[%s]" $HIP_VISIBLE_DEVICES "$@"; cat' \
    - --help '' -- --gpus= '[a,b]' env <<< input
  expect_eq $'gfx950\n[1,3][--help][][--][--gpus=][[a,b]][env]input' "$out$err"
  exits 5 rocmprobe lease -- sh -c 'exit 5'
  expect_eq -11 "$(python3 -c 'import subprocess; print(subprocess.call(["rocmprobe", "lease", "--", "sh", "-c", "kill -SEGV $$"]))')"
  exits 5 env --ignore-signal=CHLD rocmprobe lease -- sh -c 'exit 5'
  expect_eq "$(ls /proc/self/fd)" "$(rocmprobe lease -- ls /proc/self/fd)"
  expect_eq "$(grep ^SigBlk /proc/self/status)" "$(rocmprobe lease -- grep ^SigBlk /proc/self/status)"
  exits 127 rocmprobe lease -- no-such-command
  expect_has "$err" "'no-such-command', cannot be run" "fix: "
  exits 126 rocmprobe lease -- ./machine
}

test_bad_usage_is_refused() {
  machine_with gfx942
  local arguments words
  while IFS='|' read -r arguments words; do
    # shellcheck disable=SC2086
    exits 2 rocmprobe lease $arguments
    expect_has "$err" "$words" "fix: "
  done << 'END'
|needs a command
--|needs a command
touch ran|put -- before the command
--gpus 0 -- touch ran|--gpus is '0'
--gpus two -- touch ran|--gpus is 'two'
--gpus= -- touch ran|--gpus is ''
--device MI355X -- touch ran|write gfx950
--fp8 e4m3 -- touch ran|not an fp8 encoding
END
  ROCMPROBE_LEASE_DIR=. exits 2 rocmprobe lease -- touch ran
  ROCMPROBE_LEASE_DIR=$PWD/none exits 3 rocmprobe lease -- touch ran
  expect_has "$err" "cannot lock" "No such file"
  [[ ! -e ran ]]
  mkdir lease
  exits 1 rocmprobe audit --ignore lease --expect gfx942 -- lease/
}

test_too_few_gpus_is_a_skip_and_unknown_ones_are_not() {
  machine_with gfx942 gfx950
  exits 77 rocmprobe lease --gpus 2 --device gfx942 -- false
  expect_has "$err" "needs at least 2 GPUs that are gfx942, and this machine has gfx942, gfx950"
  ROCMPROBE_REQUIRE_GPU=1 exits 77 rocmprobe lease --gpus 3 -- false
  HSA_OVERRIDE_GFX_VERSION=9.0.10 exits 1 rocmprobe lease --strict -- true
  rm machine/dev/kfd
  exits 3 rocmprobe lease -- true
  machine_with
  exits 77 rocmprobe lease -- false
  ROCMPROBE_REQUIRE_GPU=1 exits 1 rocmprobe lease -- true
}

test_a_gpu_is_the_same_gpu_under_any_mask() {
  machine_with gfx942 gfx942 gfx942
  ROCR_VISIBLE_DEVICES=2,1 hold a
  expect_gets a 0
  HIP_VISIBLE_DEVICES=2,0 hold b
  expect_gets b 0
  HIP_VISIBLE_DEVICES=GPU-a3a3a3a3a3a3a3a3 hold c
  expect_waits c
  expect_eq "1 1" "$(CUDA_VISIBLE_DEVICES=0,1 rocmprobe lease -- sh -c 'echo $HIP_VISIBLE_DEVICES $CUDA_VISIBLE_DEVICES')"
  release a
  expect_gets c 2
  release b
  release c
  # A list of names does not say which of the kernel's GPUs it means, or which a mask leaves.
  exits 3 rocmprobe lease --devices-from - -- true <<< gfx942
  machine_with
  expect_eq 1 "$(rocmprobe lease --devices-from - --fp8 ocp -- printenv HIP_VISIBLE_DEVICES <<< $'gfx942\ngfx950')"
  HIP_VISIBLE_DEVICES=1 exits 3 rocmprobe lease --devices-from - -- true <<< $'gfx942\ngfx942'
}

test_a_program_with_a_newer_hip_of_its_own_gets_the_same_gpu() {
  fake_machine 6.2.4 6.2.41134 gfx950 gfx90a gfx950 gfx942
  local mask
  for mask in A=0 ROCR_VISIBLE_DEVICES=2,3,0,1 HIP_VISIBLE_DEVICES=1; do
    succeeds env $mask rocmprobe lease --device gfx942 -- rocmprobe get DEVICE_ARCHS --assume-hip 7.2
    expect_eq gfx942 "$out"
  done
  machine_with gfx950 gfx942
  exits 1 rocmprobe lease -- printenv ROCR_VISIBLE_DEVICES
}

test_a_wait_is_reported_once_and_keeps_its_place() {
  machine_with gfx942 gfx942 gfx942 gfx90a
  hold first --device gfx942
  expect_gets first 0
  hold three --gpus 3 --device gfx942
  expect_waits three
  hold late --device gfx942
  expect_waits late
  # It keeps nobody from a GPU that it could not use.
  expect_eq 3 "$("${show_mask[@]}")"
  release first
  expect_gets three 0,1,2
  expect_waits late
  release three
  expect_gets late 0
  release late
  expect_has "$(< three.err)" "waiting for 3 GPUs that are gfx942: held by process ${pid[first]} ($(id -un), sh)"
  expect_has "$(< late.err)" "behind process ${pid[three]} ($(id -un), sh) in the queue"
  expect_eq "0 1 1" "$(grep -c waiting first.err three.err late.err | cut -d: -f2 | xargs)"
}

test_a_stopped_waiter_holds_nobody_up() {
  machine_with gfx942 gfx942
  hold first
  expect_gets first 0
  hold both --gpus 2
  expect_waits both
  kill -STOP "${pid[both]}"
  hold late
  expect_gets late 1
  kill -CONT "${pid[both]}"
  release first
  release late
  expect_gets both 0,1
  release both
}

test_a_lease_ends_with_its_holder_and_the_command_with_the_lease() {
  machine_with gfx942
  local signal holder
  for signal in KILL TERM; do
    rm -f child
    rocmprobe lease -- sh -c 'trap "touch told; exit" TERM; echo $$ > child; while [ -e child ]; do sleep 0.02; done' &
    holder=$!
    await test -s child
    hold $signal
    expect_waits $signal
    kill -$signal $holder
    expect_gets $signal 0
    await is_gone "$(< child)"
    release $signal
  done
  [[ -e told ]]
}

test_a_signal_ends_every_descendant_before_the_gpu_is_free() {
  machine_with gfx942
  local victim holder next
  # It has left its session and its parent, and is slow to obey.
  cat > worker << 'END'
trap 'sleep 0.2; exit' TERM
echo $$ > worker.pid
while [ -e worker.pid ]; do sleep 0.02; done
END
  for victim in 'TERM $holder' 'KILL $holder' 'KILL -$holder' 'KILL $(< parent)' 'SEGV $(< command)'; do
    rm -f worker.pid next.err
    setsid rocmprobe lease -- sh -c 'ulimit -c 0; echo $PPID > parent; echo $$ > command; setsid -f sh worker; sleep 30' &
    holder=$!
    await test -s worker.pid
    timeout 20 rocmprobe lease -- test ! -e "/proc/$(< worker.pid)" 2> next.err &
    next=$!
    await grep -qs "waiting for" next.err
    eval "kill -$victim"
    wait $next || fail "after kill -$victim, the GPU was not freed just when the worker had ended"
  done
}

test_what_the_command_leaves_behind_keeps_the_gpu_only_while_it_uses_one() {
  machine_with gfx942
  # Neither holds up whoever reads the command's output.
  expect_eq 3 "$(rocmprobe lease -- sh -c 'sleep 30 > log & echo $! > daemon; exit 3' || echo $?)"
  succeeds timeout 20 rocmprobe lease -- true
  kill "$(< daemon)"
  expect_eq "" "$(rocmprobe lease -- sh -c 'setsid sleep 30 < machine/dev/kfd > log & echo $! > server')"
  hold next
  sleep 1
  expect_waits next
  kill "$(< server)"
  expect_gets next 0
  release next
}

test_the_keyboard_works_as_it_does_without_a_lease() {
  machine_with gfx942
  succeeds python3 "$ROCMPROBE_SOURCE/tests/cli/lease_at_keyboard.py"
}

test_a_lease_inside_a_lease_shares_out_its_gpus() {
  machine_with gfx942 gfx942 gfx942
  cat > inner << 'END'
touch started
until grep -qs waiting all.err; do sleep 0.02; done
for forgotten in NOTHING ROCMPROBE_LEASE ROCMPROBE_LEASE HIP_VISIBLE_DEVICES; do
  env -u $forgotten rocmprobe lease -- sh -c 'mkdir $HIP_VISIBLE_DEVICES && sleep 0.2 && rmdir $HIP_VISIBLE_DEVICES &&
    echo $HIP_VISIBLE_DEVICES >> used' &
done
wait
# With no outer lease among its ancestors.
setsid -f sh -c 'sleep 0.1; rocmprobe lease --gpus 2 -- touch orphan'
until [ -e orphan ]; do sleep 0.02; done
rocmprobe lease --gpus 3 -- true; echo $? >> statuses
HIP_VISIBLE_DEVICES=2 rocmprobe lease -- true; echo $? >> statuses
END
  timeout 30 rocmprobe lease --gpus 2 -- sh inner 2> outer.err &
  local outer=$!
  await test -e started
  hold all --gpus 3
  wait $outer
  expect_eq "4: 0 1, 77 77" "$(wc -l < used): $(sort -u used | xargs), $(xargs < statuses)"
  expect_has "$(< outer.err)" "runs inside a lease that has 0 of the visible ones"
  expect_gets all 0,1,2
  release all
}

test_many_at_once_never_share_a_gpu() {
  machine_with gfx942{,,,}
  local n
  for ((n = 0; n < 60; n++)); do echo $((n % 3 + 1)); done | xargs -P 20 -I {} rocmprobe lease --gpus {} -- \
    sh -c 'IFS=,; mkdir $HIP_VISIBLE_DEVICES && sleep 0.01 && rmdir $HIP_VISIBLE_DEVICES && echo $HIP_VISIBLE_DEVICES' > used 2> log
  expect_eq 120 "$(wc -w < used)"
}

test_two_users_share_the_machine_and_nothing_is_written() {
  ((EUID == 0)) || skip "only root can be two users"
  need_program strace
  machine_with gfx942
  mkdir bin
  cp "$ROCMPROBE_PREFIX/bin/rocmprobe" bin
  PATH=$PWD/bin:$PATH
  chmod -R a+rwX ..
  chmod 755 machine
  umask 077
  as=(setpriv --reuid 65534 --regid 65534 --clear-groups)
  hold nobody
  expect_gets nobody 0
  as=(setpriv --reuid 54321 --regid 54321 --clear-groups)
  hold other
  expect_waits other
  expect_has "$(< other.err)" "process ${pid[nobody]} (nobody, sh)"
  release nobody
  expect_gets other 0
  release other

  ASAN_OPTIONS=${ASAN_OPTIONS-}:detect_leaks=0 strace -o calls -e trace=%file,fcntl rocmprobe lease -- true
  expect_has "$(< calls)" F_SETLK
  expect_eq "" "$(grep -E 'O_WRONLY|O_CREAT|O_TRUNC|^(creat|mkdir|mknod|link|symlink|rename|unlink|f?ch(mod|own))' calls || true)"
}

# beside_lock LENGTH OFFSET COMMAND...: while another process has that lock.
beside_lock() {
  python3 -c 'import fcntl, os, select, sys
fcntl.lockf(os.open("machine", os.O_RDONLY), fcntl.LOCK_SH, *map(int, sys.argv[1:]))
print(flush=True)
select.select([1], [], [])' "$1" "$2" | { read -r && "${@:3}"; }
}

# Every release on a machine must agree on these.
test_the_locks_are_where_the_docs_say() {
  machine_with gfx942 gfx942
  succeeds beside_lock 1 $((0 << 60 | 128 << 47 | 1)) "${show_mask[@]}"
  expect_eq 1 "$out"
  succeeds beside_lock 1 $((1 << 60 | 128 << 47 | 1)) "${show_mask[@]}"
  expect_eq 1 "$out"
  succeeds beside_lock 1 $((2 << 60 | 128 << 47 | 1)) "${show_mask[@]}"
  expect_eq 0 "$out"
  exits 3 beside_lock 0 0 "${show_mask[@]}"
  expect_has "$err" "has a lock of another kind"
}

test_a_gpu_that_is_taken_at_the_last_moment_is_given_up() {
  need_program strace
  machine_with gfx942 gfx942
  export ASAN_OPTIONS=${ASAN_OPTIONS-}:detect_leaks=0
  local marking
  strace -o first -e trace=fcntl "${show_mask[@]}" > mask
  expect_eq 0 "$(< mask)"
  marking=$(grep -n F_RDLCK first | tail -n 1 | cut -d: -f1)
  rm mask
  strace -o second -e trace=fcntl -e inject=fcntl:delay_enter=2s:when="$marking" "${show_mask[@]}" > mask &
  await awk "END { exit NR < $marking }" second
  beside_lock 1 $((128 << 47 | 1)) await test -s mask
  expect_eq 1 "$(< mask)"
}

test_the_runtime_is_loaded_only_where_it_may_number_the_gpus_otherwise() {
  need_debian_12_hip
  need_program strace
  local driver=$ROCMPROBE_SOURCE/tests/driver
  export ROCMPROBE_LEASE_DIR=$PWD ASAN_OPTIONS=${ASAN_OPTIONS-}:detect_leaks=0
  "$driver/make-topology" topology gfx1100 gfx90a gfx90a gfx1030
  as=("$driver/with-fake-gpus" topology)
  succeeds "${as[@]}" strace -f -o calls -e trace=openat rocmprobe lease --device gfx1030 -- printenv HIP_VISIBLE_DEVICES
  expect_eq 2 "$out"
  expect_lacks "$(< calls)" libhsa-runtime
  hold first
  expect_gets first 0
  # The table takes this HIP for one that drives a gfx1100, and the real one does not list it.
  export ROCMPROBE_ASSUME_HIP=7.0
  HIP_VISIBLE_DEVICES=0,1 hold second
  expect_gets second 1
  succeeds "${as[@]}" rocmprobe lease -- rocmprobe get DEVICE_ARCHS --devices-from hip
  expect_eq gfx1030 "$out"
  exits 77 "${as[@]}" rocmprobe lease --device gfx1100 -- true
  expect_has "$err" "the HIP runtime does not list it"
  release first
  release second
}

run_test "$@"
