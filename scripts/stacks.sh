#!/usr/bin/env bash
# ./dev stacks [CTEST ARGS...]: make the real stacks that are not there yet, and test against them.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=scripts/packages.sh
source "$source_dir/scripts/packages.sh"

stacks=$(realpath -m "${ROCM_STACKS:-$HOME/.cache/rocm-stacks}")
chroot_packages=(hipcc libamdhip64-dev rocminfo rocm-cmake ninja-build git "${build_packages[@]}")

# conda_stack NAME PACKAGE VERSION
conda_stack() {
  local prefix=$stacks/$1
  # The package's record is written after all that it depends on, so a half-made stack has none.
  ! compgen -G "$prefix/conda-meta/$2-$3[.-]*.json" > /dev/null || return 0
  command -v micromamba > /dev/null || die "the $1 stack needs micromamba: install it and put it on PATH"
  say "making $prefix"
  rm -rf "$prefix"
  micromamba create -y -q -p "$prefix" --override-channels -c conda-forge "$2=$3"
}

# Made under another name, so that a half-made chroot never counts.
bootstrap_chroot() {
  local root=$1 check_age=true
  say "making $root"
  # The chroot follows this machine's own apt setting for the age of a package index.
  eval "$(apt-config shell check_age Acquire::Check-Valid-Until)"
  as_root rm -rf --one-file-system "$root" "$root.partial"
  as_root mmdebstrap --variant=apt --aptopt="Acquire::Check-Valid-Until \"$check_age\"" \
    --include="${chroot_packages[*]}" unstable "$root.partial"
  as_root mv "$root.partial" "$root"
}

unstable_stack() {
  local root=$stacks/unstable missing
  command -v apt-get > /dev/null || die "the unstable stack needs apt and mmdebstrap"
  [[ -f $root/var/lib/dpkg/status && -z $(missing_packages "$root" hipcc) ]] || bootstrap_chroot "$root"
  mapfile -t missing < <(missing_packages "$root" "${chroot_packages[@]}")
  ((${#missing[@]})) || return 0
  say "adding ${missing[*]} to $root"
  as_root chroot "$root" "${apt_get[@]}" update
  as_root chroot "$root" "${apt_get[@]}" install "${missing[@]}"
}

need_test_packages mmdebstrap mount
mkdir -p "$stacks"
conda_stack hip60 hip-runtime-amd 6.0.2
conda_stack hip61 hip-runtime-amd 6.1.0
conda_stack hip63 hip-runtime-amd 6.3.3
conda_stack core70 rocm-core 7.0.2
conda_stack core72 rocm-core 7.2.4
conda_stack cmake321 cmake 3.21
conda_stack cmake44 cmake 4.4
unstable_stack

build dev -DROCMPROBE_STACKS_DIR="$stacks"
cd "$source_dir" || exit
exec ctest --preset stacks --parallel "$jobs" "$@"
