# shellcheck shell=bash
# Writing to the job's log, where the runner would obey a command in an input or in a file's name.

# Copies standard input, with such commands spelled out. It is the rule of probe/report/ci_log.hpp.
inert() {
  LC_ALL=C sed -E 's/(##|##vso)\[/\1\\x5b/g; s/(^|[^!-~])::/\1\\x3a:/g'
}

# with_inert_output COMMAND...
with_inert_output() {
  "$@" 2>&1 | inert
}

# annotate_error PROBLEM FIX: each is one line.
annotate_error() {
  echo "::error title=rocmprobe::$(inert <<< "${1//%/%25}%0Afix: ${2//%/%25}")"
}
