#!/usr/bin/env bash
# ./dev bench [NAME...]: run bench/NAME.sh, or all of them, on an installed release build.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=scripts/packages.sh
source "$source_dir/scripts/packages.sh"
# shellcheck source=scripts/make_stacks.sh
source "$source_dir/scripts/make_stacks.sh"

names=("$@")
((${#names[@]})) || mapfile -t names < <(basename -s .sh "$source_dir"/bench/*.sh)
for name in "${names[@]}"; do
  [[ -f $source_dir/bench/$name.sh ]] || die "there is no bench/$name.sh"
done

need_test_packages mmdebstrap mount hyperfine time zip unzip
mkdir -p "$stacks"
unstable_stack
rocm7_stack
rocsparse_stack
rocblas_stack
cputorch_stack
build release >&2
export ROCMPROBE_SOURCE=$source_dir ROCMPROBE_BUILD=$source_dir/build/release ROCM_STACKS=$stacks
export ROCMPROBE_PREFIX=$ROCMPROBE_BUILD/stage FAKEKFD_LIBRARY=$ROCMPROBE_BUILD/libfakekfd.so
cmake --install "$ROCMPROBE_BUILD" --prefix "$ROCMPROBE_PREFIX" > /dev/null
cc -O2 -D_GNU_SOURCE -U_FORTIFY_SOURCE -shared -fPIC -pthread "$source_dir"/tests/driver/*.c -o "$FAKEKFD_LIBRARY" -ldl

missed=()
for name in "${names[@]}"; do
  bash "$source_dir/bench/$name.sh" test_bench || missed+=("$name")
done
((${#missed[@]} == 0)) || die "a target is missed in: ${missed[*]}"
