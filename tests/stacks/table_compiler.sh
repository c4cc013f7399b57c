#!/usr/bin/env bash
# Every row of the architecture table against the newest clang. This runs inside the rocm7 chroot.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/stacks/table.bash
source "$(dirname "$0")/table.bash"
# shellcheck source=tests/cli/arch_header.bash
source "$(dirname "$0")/../cli/arch_header.bash"

# device_pass CLANG TARGET ARGS...
device_pass() {
  "$1" -x hip -nogpulib --cuda-device-only --offload-arch="$2" "${@:3}"
}

# features_in CLANG ARCH: those that it takes, as "xnack sramecc" with true or false for each.
features_in() {
  local feature
  for feature in xnack sramecc; do
    if device_pass "$1" "$2:$feature+" -nogpuinc -fsyntax-only k.hip 2> log; then echo true; else echo false; fi
  done | xargs
}

# "vary" if the clangs that know it disagree.
features_of() {
  local clang
  for clang in /usr/bin/clang++-2[2-9]; do
    ! device_pass "$clang" "$1" -nogpuinc -fsyntax-only k.hip 2> log || features_in "$clang" "$1"
  done | sort -u > answers
  if [[ $(wc -l < answers) == 1 ]]; then cat answers; else echo vary; fi
}

# The compiler tells whether there are fp8 instructions, and HIP's header their encoding, for the GPUs that it names.
fp8_of() {
  printf '%s\n' '#if __has_builtin(__builtin_amdgcn_cvt_pk_fp8_f32)' '#include <hip/hip_fp8.h>' \
    'types HIP_FP8_TYPE_FNUZ HIP_FP8_TYPE_OCP' '#else' 'types none' '#endif' > fp8.hip
  case $(device_pass "$1" "$2" -nogpuinc -w -E fp8.hip | grep '^types ') in
    'types none') echo none ;;
    'types 1 0') echo fnuz ;;
    'types 0 1') echo ocp ;;
    'types 1 1') echo native ;;
    *) fail "no answer for $2" ;;
  esac
}

# By the builtins for 16-bit floats, which each generation of WMMA names differently.
matrix_of() {
  cat > matrix.hip << 'END'
#if __has_builtin(__builtin_amdgcn_mfma_f32_16x16x16f16)
kind mfma
#elif __has_builtin(__builtin_amdgcn_wmma_f32_16x16x16_f16_w32) || __has_builtin(__builtin_amdgcn_wmma_f32_16x16x32_f16) || \
    __has_builtin(__builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12)
kind wmma
#else
kind none
#endif
END
  device_pass "$1" "$2" -nogpuinc -E matrix.hip | sed -n 's/^kind //p'
}

test_device_arch_is_right_in_a_compile_for_each_row() {
  local clang listed row arch facts
  clang=$(newest_clang)
  make_headers
  echo '#include "facts.hpp"
__attribute__((global)) void k() { static_assert(is(rocmprobe::device_arch(), FACTS), ""); }' > k.hip
  lines_of listed facts_of_rows
  for row in "${listed[@]}"; do
    read -r arch facts <<< "$row"
    [[ $arch == gfx94[01] ]] ||
      succeeds device_pass "$clang" "$arch" "${header_flags[@]}" -DFACTS="$facts" -nogpuinc -fsyntax-only k.hip
  done
}

test_every_row_agrees_with_the_newest_clang() {
  local clang listed row arch wave fp8 matrix features real
  clang=$(newest_clang)
  lines_of listed rows '"\(.arch) \(.wave) \(.fp8) \(.matrix) " + if .features_vary then "vary" else "\(.xnack) \(.sramecc)" end'
  for row in "${listed[@]}"; do
    read -r arch wave fp8 matrix features <<< "$row"
    if [[ $arch == amdgcnspirv ]] || ! code_object "$clang" "$arch" k.co 2> log; then
      compare "$arch" code "it is built" "makes no code object"
      continue
    fi
    # With the name in its metadata spoilt, only the ELF number can tell the audit what this is.
    LC_ALL=C sed -i 's/-amd-amdhsa/-xxx-xxxxxx/g' k.co
    run rocmprobe audit k.co --format json
    compare "$arch" elf-number "$(jq -r '.archs[0] // "nothing"' <<< "$out" | cut -d: -f1)" "$arch"
    compare "$arch" wave "$wave" "$(device_pass "$clang" "$arch" -nogpuinc -S -o - k.hip | awk '/\.wavefront_size:/ { print $2 }')"
    real=$(features_in "$clang" "$arch")
    [[ $features != vary ]] || real=$(features_of "$arch")
    compare "$arch" features "$features" "$real"
    real=$(fp8_of "$clang" "$arch")
    [[ $real != native || ($fp8 != ocp && $fp8 != fnuz) ]] || real=$fp8
    compare "$arch" fp8 "$fp8" "$real"
    compare "$arch" matrix "$matrix" "$(matrix_of "$clang" "$arch")"
  done
  expect_only_these_differences << 'END'
gfx940 code              # LLVM 21 removed it
gfx941 code              # LLVM 21 removed it
amdgcnspirv code         # it is SPIR-V, and has no number, features, wave size or fp8 of its own
gfx1250-strict features  # only one clang knows it; it is the same chip as gfx1250
gfx12-5-generic features # these clangs take none; it serves gfx1250, for which they differ
END
}

run_test "$@"
