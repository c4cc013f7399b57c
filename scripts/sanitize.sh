#!/usr/bin/env bash
# ./dev sanitize [CTEST ARGS...]: the tests with the label `sanitize`, under ASan and UBSan.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=scripts/packages.sh
source "$source_dir/scripts/packages.sh"

# shellcheck disable=SC2119 # the arguments are for ctest
need_test_packages
build sanitize
cd "$source_dir" || exit
exec ctest --preset sanitize --parallel "$jobs" "$@"
