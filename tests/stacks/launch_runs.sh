#!/usr/bin/env bash
# A launch with another runtime than the install's, on a machine whose install is Debian's HIP 5.2.
# shellcheck disable=SC2016 source=tests/stacks/launch.bash
source "$(dirname "$0")/launch.bash"

conda=$ROCM_STACKS/hip63/lib

# build LINKER ARGS...
build() {
  need_debian_12_hip
  cc "$ROCMPROBE_SOURCE/tests/stacks/fill.c" -Wl,--no-as-needed,--allow-shlib-undefined "$@" -o app 2> link.log
}

# expect_launch STATUS: of `runs --launch`, and the program itself agrees.
expect_launch() {
  run on_gpus timeout 60 ./app
  expect_eq "$1" $((status != 0))
  exits "$1" on_gpus rocmprobe runs app --launch
  (($1)) || expect_eq 1 "$(launched_nodes)"
}

test_a_program_s_own_hip_works_where_the_install_s_does_not() {
  gpus gfx942
  # This HIP is away from its HSA and its comgr.
  mkdir -p own/lib
  cp -P "$conda"/libamdhip64.so.6 own/lib
  ln -s "$conda"/libamdhip64.so.6.* own/lib
  ln -s "$conda" others
  build own/lib/libamdhip64.so.6 -Wl,--disable-new-dtags,-rpath,'$ORIGIN/own/lib:$ORIGIN/others'
  exits 1 on_gpus rocmprobe check --launch
  expect_launch 0
  # A RUNPATH serves only the program, so HIP gets these two because the program has loaded them.
  build own/lib/libamdhip64.so.6 others/lib{hsa-runtime64.so.1,amd_comgr.so.2,stdc++.so.6} \
    -Wl,--enable-new-dtags,-rpath,'$ORIGIN/own/lib:$ORIGIN/others'
  expect_launch 0
  build own/lib/libamdhip64.so.6
  export LD_LIBRARY_PATH=own/lib:others
  expect_launch 0
}

test_a_program_s_own_hip_fails_where_the_install_s_works() {
  gpus gfx90a
  mkdir own
  cp -P "$conda"/libamdhip64.so.6 own
  ln -s "$conda"/libamdhip64.so.6.* own
  # A comgr whose every function fails, which no file shows.
  nm -Du own/libamdhip64.so.6 | grep -oP 'amd_comgr_\w+(?=@)' | sed 's/.*/int &(void) { return puts("no") > 0; }/' |
    cc -shared -fPIC -include stdio.h -x c - -Wl,-soname,libamd_comgr.so.2 -o own/libamd_comgr.so.2
  build own/libamdhip64.so.6 -Wl,--disable-new-dtags,-rpath,"\$ORIGIN/own:$conda"
  succeeds on_gpus rocmprobe check --launch
  succeeds on_gpus rocmprobe runs app
  expect_eq "" "$(< log)"
  expect_launch 1
  expect_has "$out$err" "does not run" "error: the launch"
}

# HIP 5.2 does not link comgr, and asks for it by name.
test_hip_gets_the_comgr_that_it_would_get_in_the_program() {
  gpus gfx90a
  mkdir own
  cc -shared -x c - -Wl,-soname,libamd_comgr.so.2 -o own/libamd_comgr.so.2 <<< ''
  build -l:libamdhip64.so.5 -Wl,--disable-new-dtags,-rpath,'$ORIGIN/own'
  expect_launch 1
  build -l:libamdhip64.so.5 -Wl,--enable-new-dtags,-rpath,'$ORIGIN/own'
  expect_launch 0
  build -l:libamdhip64.so.5 own/libamd_comgr.so.2 -Wl,--enable-new-dtags,-rpath,'$ORIGIN/own'
  expect_launch 1
}

test_a_library_in_a_folder_launches_with_its_own_runtime() {
  gpus gfx942
  mkdir -p site/lib
  ln -s "$conda"/*.so.* site/lib
  cp -P --remove-destination "$conda"/lib{amdhip64.so.6,hsa-runtime64.so.1,amd_comgr.so.2}* site/lib
  cc -shared -fPIC "$ROCMPROBE_SOURCE/tests/stacks/fill.c" site/lib/libamdhip64.so.6 -Wl,-rpath,'$ORIGIN/lib' \
    -o site/extension.so
  succeeds on_gpus rocmprobe runs site --launch
  expect_eq 1 "$(launched_nodes)"
}

test_each_program_of_a_folder_is_tried_with_its_own_hsa() {
  gpus gfx90a
  mkdir bin
  build -l:libamdhip64.so.5
  mv app bin/a
  succeeds on_gpus rocmprobe runs bin --launch
  build -l:libamdhip64.so.5 -Wl,--disable-new-dtags,-rpath,"$conda"
  expect_launch 1
  mv app bin/b
  exits 1 on_gpus rocmprobe runs bin --launch
  expect_has "$err" "$conda/libhsa-runtime64.so.1"
}

test_the_gpu_that_is_named_is_the_one_that_the_program_s_hip_chose() {
  gpus gfx1201 gfx90a gfx1030
  build "$conda/libamdhip64.so.6" -Wl,-rpath,"$conda"
  HIP_VISIBLE_DEVICES=1 succeeds on_gpus rocmprobe runs app --launch --devices-from hip --format json
  expect_eq "gfx90a 2" "$(jq -r '.devices[].arch' <<< "$out") $(launched_nodes)"
}

# This HIP needs a newer libstdc++ than the one that the helper is built with.
test_a_vendored_helper_launches_with_conda_s_hip() {
  STACK=hip63 gpus gfx942
  cmake_project NONE <<< $'find_package(ROCmProbe REQUIRED)\nrocmprobe_check(LAUNCH)'
  reuse_vendored_helper build
  succeeds on_gpus cmake -B build -DROCmProbe_DIR="$ROCMPROBE_SOURCE/cmake"
  expect_lacks "$err" "cannot be loaded"
  expect_eq 1 "$(launched_nodes)"
}

run_test "$@"
