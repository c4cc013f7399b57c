#!/usr/bin/env bash
# ./dev test [CTEST ARGS...]: every test that needs no stack.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=scripts/packages.sh
source "$source_dir/scripts/packages.sh"

# shellcheck disable=SC2119 # the arguments are for ctest
need_test_packages
build dev
cd "$source_dir" || exit
exec ctest --preset dev --parallel "$jobs" "$@"
