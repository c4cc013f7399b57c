# shellcheck shell=bash
# What every dev command needs: the checkout's place, messages, root and the build.
set -euo pipefail

source_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

say() {
  echo "dev: $*" >&2
}

die() {
  say "$@"
  exit 1
}

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif command -v sudo > /dev/null; then
    sudo "$@"
  else
    die "there is no sudo; run this as root: $*"
  fi
}

# build PRESET [CMAKE ARGS...]
build() {
  (cd "$source_dir" && cmake --preset "$@" && cmake --build --preset "$1" --parallel "$jobs")
}
