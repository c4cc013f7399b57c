#!/usr/bin/env bash
# Limits and a hostile machine: a quick, clear answer, and no hang, stray process or temporary file.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# capped COMMAND...: in 400 MB and 10 s. AddressSanitizer needs terabytes of address space, so it has only the time.
capped() {
  [[ -n ${ASAN_OPTIONS-} ]] || ulimit -v 400000
  timeout 10 "$@"
}

test_each_limit_is_named() {
  fake_machine 7.0.2 7.0.51831 gfx942
  local nodes=machine/sys/class/kfd/kfd/topology/nodes
  truncate -s 100G machine/opt/rocm/include/hip/hip_version.h $nodes/1/properties huge.txt
  exits 3 capped rocmprobe get HIP_VERSION
  expect_has "$err" "limit of 1 MiB"
  exits 3 capped rocmprobe get DEVICE_ARCHS
  expect_has "$err" "properties is over the limit of 1 MiB"
  for endless in huge.txt /dev/zero; do
    exits 3 capped rocmprobe get DEVICE_ARCHS --devices-from $endless
    expect_has "$err" "limit of 64 MiB"
  done

  mkdir $nodes/{2..4096}
  exits 3 capped rocmprobe get DEVICE_ARCHS
  expect_has "$err" "4097 nodes, over the limit of 4,096"
  printf 'Agent %s\nName: gfx942\n' {1..4097} > agents.txt
  exits 3 capped rocmprobe get DEVICE_ARCHS --devices-from agents.txt
  expect_has "$err" "limit of 4,096"
  exits 2 capped rocmprobe targets "$(printf 'gfx942,%.0s' {1..4097})"
  expect_has "$err" "limit of 4,096"

  # A compressed bundle, version 3, that claims to unpack to 17 GiB.
  printf 'CCOB\3\0\1\0\x20\0\0\0\0\0\0\0\0\0\0\x40\4\0\0\0________' > bomb.co
  exits 3 capped rocmprobe audit bomb.co
  expect_has "$err" "limit of 16 GiB"
  cp agents.txt 0.zip
  for level in 1 2 3 4 5; do python3 -m zipfile -c $level.zip $((level - 1)).zip; done
  exits 3 capped rocmprobe audit 5.zip
  expect_has "$err" "limit of 4"
}

test_a_fifo_or_a_link_loop_where_a_file_should_be() {
  local file
  for make in mkfifo loop; do
    fake_machine 7.0.2 7.0.51831 gfx942
    mkdir -p machine/site/torch
    for file in opt/rocm/{.info/version,include/hip/hip_version.h} sys/class/kfd/kfd/topology/nodes/1/properties \
      site/torch/version.py saved; do
      rm -f "machine/$file"
      if [[ $make == mkfifo ]]; then mkfifo "machine/$file"; else ln -s "${file##*/}" "machine/$file"; fi
    done
    succeeds capped rocmprobe --format json
    expect_eq 'null null failed' "$(jq -r '.values | "\(.ROCM_VERSION) \(.HIP_VERSION) \(.DEVICE_STATUS)"' <<< "$out")"
    for arguments in "check --torch machine/site" "audit machine/saved" \
      "get DEVICE_ARCHS --devices-from machine/saved --timeout 1"; do
      # shellcheck disable=SC2086
      run capped rocmprobe $arguments
      [[ $status == [23] ]] || fail "exit $status"
    done
  done
}

test_a_pipe_that_never_ends() {
  mkfifo pipe
  exec 3<> pipe
  exits 3 capped rocmprobe get DEVICE_ARCHS --devices-from pipe --timeout 0.2
  expect_has "$err" "did not end in 0.2 s"
}

test_a_pipe_whose_writer_comes_late_is_waited_for() {
  mkfifo pipe
  { sleep 0.6 && timeout 5 bash -c 'echo gfx942 > pipe'; } &
  succeeds capped rocmprobe get DEVICE_ARCHS --devices-from pipe
  expect_eq gfx942 "$out"
}

test_an_answer_that_cannot_be_written_is_a_failure() {
  fake_machine 7.0.2 7.0.51831
  mkfifo pipe
  for redirect in '>&-' '> /dev/full' '3<> pipe > pipe 3>&-'; do
    exits 3 bash -c "exec rocmprobe env $redirect"
    expect_has "$err" "the answer could not be written"
  done
  expect_eq 7.0.2 "$(rocmprobe get ROCM_VERSION 2>&- <&-)"
}

# A compiler that lists gfx942, and then runs the given commands in place of a compile.
fake_compiler() {
  fake_machine 7.0.2 7.0.51831
  printf '#!/bin/sh\ncase "$*" in *supported-cpus*) echo gfx942; exit;; esac\n%s\n' "$1" > compiler
  chmod +x compiler
  mkdir temp
  gate=(env "MARK=$PWD" "TMPDIR=$PWD/temp" rocmprobe targets gfx942 --compiler ./compiler --compile)
}

expect_nothing_left() {
  expect_eq "" "$(ls -A temp)"
  expect_no_process_with "MARK=$PWD"
}

test_a_full_disk() {
  fake_compiler true
  expect_has "$( (ulimit -f 0 && "${gate[@]}" 2>&1) || echo "exit $?")" "cannot write in the temporary folder" "exit 3"
  expect_nothing_left
}

test_a_compile_that_the_machine_stops_drops_no_target() {
  local script words
  while IFS='|' read -r script words; do
    rm -rf temp
    fake_compiler "$script"
    exits 3 rocmprobe targets --optional gfx942 --compiler ./compiler --compile
    expect_has "$err" "cannot tell whether gfx942" "$words"
  done << 'END'
echo "clang: error: unable to execute command: Killed" >&2; exit 254|Killed
echo "clang: error: unable to execute command: posix_spawn failed: No such file or directory" >&2; exit 1|install the programs
echo "LLVM ERROR: out of memory" >&2; exit 1|out of memory
echo "fatal error: error in backend: IO failure on output stream: No space left on device" >&2; exit 70|No space left
echo "probe.hip:1:10: fatal error: cannot open file 'hip_runtime.h': Permission denied" >&2; exit 1|Permission denied
exit 137|status 137
kill -KILL $$|Killed
END
  rm -r temp
  fake_compiler 'echo "fatal error: error in backend: needs code object version 6" >&2; exit 70'
  exits 1 rocmprobe targets --optional gfx942 --compiler ./compiler --compile
  expect_has "$err" "gfx942 is not built" "code object version 6"
}

test_ctrl_c_and_its_kin() {
  fake_compiler "touch \"\$TMPDIR/part.o\"; setsid sleep 60 & touch '$PWD/started'; sleep 60"
  for signal in INT TERM HUP; do
    rm -f started
    env --default-signal "${gate[@]}" &
    timeout 20 bash -c 'until [[ -e started ]]; do sleep 0.02; done'
    kill -$signal $!
    status=0
    wait $! || status=$?
    expect_eq $((128 + $(kill -l $signal))) $status
    expect_nothing_left
  done
}

test_32_probes_at_once() {
  fake_compiler "touch \"\$TMPDIR/part.o\""
  local pids=()
  for n in {1..32}; do
    { "${gate[@]}" && env -u ROCMPROBE_SYSROOT "MARK=$PWD" rocmprobe --format json | jq .schema; } > "answer$n" &
    pids+=($!)
  done
  for pid in "${pids[@]}"; do wait "$pid"; done
  expect_eq "32 1 32 gfx942" "$(cat answer* | sort | uniq -c | xargs)"
  expect_nothing_left
}

run_test "$@"
