#!/usr/bin/env bash
# The keys and the format for builds without CMake. tests/stacks/saxpy.sh builds with them.
# shellcheck disable=SC2016 source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# install_at ROOT: in ./machine, with a compiler, device libraries and the runtime.
install_at() {
  fake_machine 7.0.2 7.0.51831
  put_program opt/rocm/lib/llvm/bin/clang++
  put opt/rocm/amdgcn/bitcode/ocml.bc
  put opt/rocm/lib/libamdhip64.so.7
  [[ $1 == /opt/rocm ]] || mv machine/opt/rocm "machine$1"
  export ROCM_PATH=$1
}

# words_of NAME...: as a recipe's command gets them, from ./rocm.mk.
words_of() {
  printf 'include rocm.mk\nall:\n\t@printf "[%%s]" %s\n' "$(printf '$(%s) ' "$@")" | make -f -
}

test_the_flags_name_the_install_and_the_targets() {
  install_at /opt/rocm
  rocmprobe targets gfx90a:xnack+,gfx950 --format make > rocm.mk 2> log
  expect_eq "[gfx90a:xnack+][gfx950][/opt/rocm/lib/llvm/bin/clang++]" "$(words_of TARGET_ARCHS TARGET_ARCHS_DROPPED TARGET_COMPILER)"
  export GPU_TARGETS=gfx950
  put usr/include/hip/hip_runtime.h
  expect_eq "-xhip -D__HIP_PLATFORM_AMD__=1 --rocm-path=/opt/rocm --rocm-device-lib-path=/opt/rocm/amdgcn/bitcode \
-isystem/opt/rocm/include --offload-arch=gfx950" "$(rocmprobe get TARGET_COMPILE_FLAGS)"
  expect_eq "-L/opt/rocm/lib -Wl,-rpath,/opt/rocm/lib -l:libamdhip64.so.7" "$(rocmprobe get TARGET_LINK_FLAGS)"
  put_link opt/rocm/lib/libamdhip64.so libamdhip64.so.7
  expect_eq "-L/opt/rocm/lib -Wl,-rpath,/opt/rocm/lib -lamdhip64" "$(rocmprobe get TARGET_LINK_FLAGS)"
  rm machine/opt/rocm/lib/libamdhip64*
  exits 3 rocmprobe get TARGET_LINK_FLAGS
  expect_has "$err" "the install has no libamdhip64.so"
}

test_without_a_compiler_they_are_unknown_and_stop_the_recipe_that_uses_them() {
  install_at /opt/rocm
  rocmprobe targets gfx950 --compiler none --format make > rocm.mk 2> log
  expect_eq "[--offload-arch=gfx950]" "$(words_of TARGET_FLAGS)"
  for key in TARGET_COMPILER TARGET_COMPILE_FLAGS TARGET_LINK_FLAGS; do
    fails words_of $key
    expect_has "$err" "$key is unknown: --compiler is none" "fix: "
    GPU_TARGETS=gfx950 exits 3 rocmprobe get $key --compiler none
  done
}

test_a_failure_is_only_an_error_that_stops_make() {
  fake_machine 6.4.3 6.4.43484
  local arguments status_wanted words
  while IFS='|' read -r arguments status_wanted words; do
    # shellcheck disable=SC2086
    exits "$status_wanted" rocmprobe targets --format make $arguments
    [[ $out == '$(error '*')' && $out != *$'\n'* ]] || fail "this is more than an error"
    echo "$out" > rocm.mk
    fails words_of TARGET_ARCHS
    expect_has "$err" "*** rocmprobe: " "$words"
  done << 'END'
gfx950|1|needs HIP 6.5 or newer (ROCm 7.0)
gfx942 --optional gfx950 --strict|1|strict mode
--no-such-option|2|--no-such-option
gfx942 --root /)$(shell>hit)#\|3|\x29$\x28shell>hit\x29\x23\
END
  [[ ! -e hit ]]
}

test_a_path_that_looks_like_code_reaches_the_compiler_as_it_is() {
  local root='/opt/a b,"c" $(shell touch hit) $$X `touch hit` # \# \\# %* '\'\\
  install_at "$root"
  local wanted="[$root/lib/llvm/bin/clang++][-L$root/lib][-Xlinker][-rpath=$root/lib][-l:libamdhip64.so.7]"
  rocmprobe targets gfx950 --format make > rocm.mk 2> log
  expect_eq "$wanted" "$(words_of TARGET_COMPILER TARGET_LINK_FLAGS)"
  eval "$(rocmprobe targets gfx950 --format sh 2> log)"
  expect_eq "$wanted" "$(eval "printf '[%s]' \"\$TARGET_COMPILER\" $TARGET_LINK_FLAGS")"
  [[ ! -e hit ]]
  install_at $'/opt/a\nb'
  exits 2 rocmprobe targets gfx950 --format make
  expect_has "$out" '$(error ' "line break"
}

run_test "$@"
