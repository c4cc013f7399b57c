# shellcheck shell=bash
# Runs workflows that use the Action, with no rocmprobe on PATH but the one that the Action installs.

# run_job WORKFLOW [JOB]: this source is the workspace's ./third_party/rocmprobe.
run_job() {
  local python
  [[ -e third_party ]] || { mkdir third_party && ln -s "$ROCMPROBE_SOURCE" third_party/rocmprobe; }
  for python in python3 /usr/bin/python3 ""; do
    [[ -n $python ]] || skip "PyYAML is not installed"
    ! "$python" -c 'import yaml' 2> /dev/null || break
  done
  PATH=${PATH//"$ROCMPROBE_PREFIX/bin:"/} "$python" "$ROCMPROBE_SOURCE/tests/action/run_job.py" "$@" < /dev/null
}

# The install under test as a tarball, which the jobs below use unless ROCMPROBE_PACKAGE is set again.
pack_the_install() {
  tar -C "$ROCMPROBE_PREFIX/.." -cf rocmprobe.tar "${ROCMPROBE_PREFIX##*/}"
  export ROCMPROBE_PACKAGE=rocmprobe.tar
}

# action [INPUT=VALUE...]: a job of the Action, and then of the script in THEN, where each output is OUT_<KEY>.
# With GOES_ON=1, that script runs after a failure too.
action() {
  local keys
  keys=$(sed -nE '/^outputs:/,/^runs:/s/^  (\w+):$/\1/p' "$ROCMPROBE_SOURCE/action.yml")
  jq -n --arg keys "$keys" --arg script "${THEN-true}" --arg goes_on "${GOES_ON-}" '
    ($ARGS.positional | map(capture("(?<key>[^=]*)=(?<value>(.|\n)*)")) | from_entries) as $inputs
    | ($keys | split("\n") | map({key: ("OUT_" + .), value: "${{ steps.it.outputs.\(.) }}"}) | from_entries) as $env
    | {id: "it", uses: "./third_party/rocmprobe", with: ({package: "${{ vars.ROCMPROBE_PACKAGE }}"} + $inputs)}
    | {jobs: {job: {steps: [. + if $goes_on == "" then {} else {"continue-on-error": true} end, {env: $env, run: $script}]}}}
    ' --args "$@" > job.yml
  run_job job.yml
}
