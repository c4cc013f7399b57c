# shellcheck shell=bash disable=SC2034
# The Debian packages that the dev commands need, and how they get installed. Source common.sh first.

build_packages=(g++ make cmake libcli11-dev nlohmann-json3-dev libzstd-dev zlib1g-dev liblzma-dev libbz2-dev
  libarchive-dev)
dev_build_packages=("${build_packages[@]}" ninja-build libgtest-dev libgmock-dev jq git)
lint_packages=(clang-format clang-tidy cmake-format shellcheck flake8 mypy)
stack_packages=(mmdebstrap mount meson g++-aarch64-linux-gnu qemu-user)
mingw_packages=(g++-mingw-w64-x86-64-posix bzip2 xz-utils)
wine_packages=("${mingw_packages[@]}" wine wine64 zip)
apt_get=(env DEBIAN_FRONTEND=noninteractive apt-get -q -y --no-install-recommends)

# missing_packages ROOT PACKAGE...: print those that the system under ROOT lacks.
missing_packages() {
  local installed package
  installed=$(dpkg-query --admindir="$1/var/lib/dpkg" -W -f '${db:Status-Status} ${Package}\n')
  for package in "${@:2}"; do
    grep -qxF "installed $package" <<< "$installed" || echo "$package"
  done
}

# need_packages PACKAGE...: install what is missing. A name that ends in `?` is wanted only if apt has it.
need_packages() {
  local package missing wanted=()
  if ! command -v apt-get > /dev/null; then
    say "there is no apt here; this needs what Debian calls: ${*%\?}"
    return
  fi
  mapfile -t missing < <(missing_packages / "${@%\?}")
  ((${#missing[@]})) || return 0

  say "installing ${missing[*]}"
  as_root "${apt_get[@]}" update
  for package in "${missing[@]}"; do
    if [[ " $* " == *" $package? "* && $(LC_ALL=C apt-cache policy "$package") != *"Candidate: "[0-9]* ]]; then
      say "apt has no $package: going on without it"
    else
      wanted+=("$package")
    fi
  done
  ((${#wanted[@]} == 0)) || as_root "${apt_get[@]}" install "${wanted[@]}"
} >&2 < /dev/null # stdin and stdout belong to the command that `./dev run ARGS` starts

# Debian's own HIP does not count, so that a partial install of it is completed.
has_other_rocm() {
  local hipcc
  [[ -z ${ROCM_PATH-}${ROCM_HOME-}${HIP_PATH-} ]] || return 0
  ! compgen -G '/opt/rocm*' > /dev/null || return 0
  hipcc=$(command -v hipcc || command -v rocm-sdk) && [[ ! $hipcc -ef /usr/bin/hipcc ]]
}

# need_test_packages [MORE...]
need_test_packages() {
  local hip=()
  has_other_rocm || hip=('hipcc?' 'libamdhip64-dev?' 'rocminfo?')
  need_packages "${dev_build_packages[@]}" zsh python3 python3-yaml curl strace kmod dpkg-dev file zstd xz-utils \
    bzip2 rpm pixz umoci e2fsprogs cmark-gfm pandoc groff-base 'clang-22?' 'lld-22?' 'llvm-22?' 'clang-tools-22?' "${hip[@]}" "$@"
}
