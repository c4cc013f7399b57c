#!/usr/bin/env bash
# Random projects on real HIP: each target is compiled for what its gate announced, or a finding names the difference;
# a tree that is configured again, edited or not, builds what a new one would; and the watch changes nothing, and stops
# exactly where a target lacks an expected architecture.
#
# SEED is the first project's seed and COUNT the number of projects, so SEED=n COUNT=1 repeats a failure. Most projects
# reuse CMake's identification of the compilers, which takes most of the time. With FROM_SCRATCH=1, none does.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

test_each_target_builds_what_was_announced_or_is_reported() {
  need_debian_12_hip
  need_program python3
  python3 -B "$ROCMPROBE_SOURCE/tests/cmake/random_projects/check_projects.py" \
    --seed "${SEED:-1}" --count "${COUNT:-10}" ${FROM_SCRATCH:+--from-scratch} || fail "see the seeds above"
}

run_test "$@"
