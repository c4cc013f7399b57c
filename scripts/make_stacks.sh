# shellcheck shell=bash disable=SC2154
# Makes the real stacks that are not there yet. Source common.sh and packages.sh first.

stacks=$(realpath -m "${ROCM_STACKS:-$HOME/.cache/rocm-stacks}")
chroot_packages=(hipcc libamdhip64-dev rocminfo rocm-cmake cmake ninja-build g++ make jq)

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

# bootstrap_chroot ROOT PACKAGES [MMDEBSTRAP OPTION...]: made under another name, so that a half-made one never counts.
bootstrap_chroot() {
  local root=$1 check_age=true
  say "making $root"
  # The chroot follows this machine's own apt setting for the age of a package index.
  eval "$(apt-config shell check_age Acquire::Check-Valid-Until)"
  as_root rm -rf --one-file-system "$root" "$root.partial"
  as_root mmdebstrap --variant=apt --aptopt="Acquire::Check-Valid-Until \"$check_age\"" "${@:3}" \
    --include="$2" unstable "$root.partial"
  as_root mv "$root.partial" "$root"
}

# chroot_stack NAME 'MORE PACKAGES' [MMDEBSTRAP OPTION...]
chroot_stack() {
  local root=$stacks/$1 packages missing
  read -ra packages <<< "${chroot_packages[*]} $2"
  command -v apt-get > /dev/null || die "the $1 stack needs apt and mmdebstrap"
  [[ -f $root/var/lib/dpkg/status && -z $(missing_packages "$root" hipcc) ]] ||
    bootstrap_chroot "$root" "${packages[*]}" "${@:3}"
  mapfile -t missing < <(missing_packages "$root" "${packages[@]}")
  ((${#missing[@]})) || return 0
  say "adding ${missing[*]} to $root"
  as_root chroot "$root" "${apt_get[@]}" update
  as_root chroot "$root" "${apt_get[@]}" install "${missing[@]}"
}

unstable_stack() {
  chroot_stack unstable ""
}

# Debian experimental, which holds only what is newer than unstable's: a complete ROCm 7, and the newest clangs.
rocm7_stack() {
  # shellcheck disable=SC2016 # mmdebstrap runs the hook, with the new root as $1
  chroot_stack rocm7 "librocm-core-dev librocblas-dev meson $(echo {clang,lld,clang-tools,llvm}-{23,24})" \
    --aptopt='APT::Default-Release "experimental"' \
    --setup-hook='sed -n "s/ unstable / experimental /p" "$1/etc/apt/sources.list" > "$1/etc/apt/sources.list.d/experimental.list"'
}

# package_stack NAME PACKAGE [CHROOT]: a package as NAME/package.deb, and unpacked in NAME/files. It is not installed.
# It comes from this machine's apt, or else from the chroot's.
package_stack() {
  local root=$stacks/$1 apt=()
  [[ ! -d $root/files ]] || return 0
  say "making $root"
  as_root rm -rf "$root" "$root.partial"
  mkdir -p "$root.partial/apt/partial"
  [[ -z ${3-} ]] || apt=("$source_dir/tests/stacks/in-chroot" "$stacks/$3" "$root.partial" --)
  # The package index goes into the half-made folder too, so the system stays as it is.
  apt+=(env -C "$root.partial/apt" "${apt_get[@]}" -o Dir::State::Lists="$root.partial/apt"
    -o Dir::Cache="$root.partial/apt" -o APT::Sandbox::User=root)
  as_root "${apt[@]}" update
  as_root "${apt[@]}" download "$2"
  cp "$root.partial/apt/$2"_*.deb "$root.partial/package.deb"
  as_root rm -rf "$root.partial/apt"
  dpkg-deb -x "$root.partial/package.deb" "$root.partial/files"
  mv "$root.partial" "$root"
}

# Something real to audit: plain bundles, and ROCm 7's compressed ones.
rocsparse_stack() {
  package_stack rocsparse librocsparse0
}

rocblas_stack() {
  package_stack rocblas librocblas5 rocm7
}

# The tests need only PyTorch's own LoadHIP.cmake.
libtorch_stack() {
  package_stack libtorch libtorch-dev unstable
}
