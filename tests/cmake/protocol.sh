#!/usr/bin/env bash
# The private protocol between the CMake modules and their helper. No other script here depends on it.
# shellcheck source=tests/cmake/cases.bash
source "$(dirname "$0")/cases.bash"
# shellcheck source=tests/audit/samples.bash
source "$(dirname "$0")/../audit/samples.bash"

# also with: cmake321 cmake44
test_each_copy_of_rocmprobe_runs_its_own_helper() {
  on_rocm_7 two_copies
  for copy in outer inner; do
    cp -r "$ROCMPROBE_PREFIX" $copy
    helper=$copy/libexec/rocmprobe/rocmprobe-cmake
    mv $helper $helper.real
    # shellcheck disable=SC2016
    printf '#!/bin/sh\necho %s:$1 >> %s/calls\nexec "$0.real" "$@"\n' $copy "$PWD" > $helper
    chmod +x $helper
  done
  succeeds configure -DOUTER="$PWD/outer" -DINNER="$PWD/inner"
  expect_eq "outer:find outer:targets inner:find inner:targets outer:check outer:project" \
    "$(grep -v :settings calls | xargs)"
}

test_the_helper_refuses_the_modules_of_another_release() {
  on_rocm_7 gate
  cp -r "$ROCMPROBE_PREFIX" copy
  succeeds configure -DROCmProbe_DIR="$PWD/copy/share/cmake/rocmprobe"
  sed -i -E 's/protocol=[0-9]+/protocol=99/' copy/share/cmake/rocmprobe/detail/call.cmake
  fails configure
  expect_has "$err" "serves only the CMake modules that it was installed with"
}

helper() {
  "$ROCMPROBE_PREFIX/libexec/rocmprobe/rocmprobe-cmake" "$@"
}

test_each_command_refuses_a_name_that_it_does_not_know() {
  local command
  fake_machine 7.0.2 7.0.51831 gfx950
  succeeds helper targets protocol=2 OPTIONAL=native
  expect_has "$out" "building for gfx950"
  for command in settings watch find targets filter verify check add_test export project refuse; do
    succeeds helper $command protocol=2 OPTIONLA=native
    expect_has "$out" "'OPTIONLA' is not an argument of the helper's command '$command'" 'reply_status "2"'
  done
  succeeds helper check protocol=2 OPTIONAL=native
  expect_has "$out" "'OPTIONAL' is not an argument"
  succeeds helper project protocol=2 directory=top target=k .postion=0
  expect_has "$out" "'.postion' is not an argument"
  for command in audit preflight test; do
    exits 2 helper $command protocol=2 EXPCET=gfx950 -- true
    expect_has "$err" "'EXPCET' is not an argument of the helper's command '$command'"
  done
}

test_a_step_of_another_release_fails_and_rejects_its_file() {
  touch k.so
  exits 2 helper audit EXPECT=gfx950 file=k.so
  expect_has "$err" "run cmake on the build folder" "k.so.rejected"
  exits 2 helper test -- true
}

test_a_vendored_helper_reads_a_code_object_that_zlib_compressed() {
  need_program clang++-22
  fake_machine 7.0.2 7.0.51831
  reuse_vendored_helper build
  hip plain.co gfx942,gfx950
  write_sample ccob 3 zlib plain.co zlib.co
  succeeds build/CMakeFiles/rocmprobe-helper/*/rocmprobe-audit audit protocol=2 folder=. EXPECT=gfx950 file=zlib.co
  expect_has "$out" "holds gfx950"
}

run_test "$@"
