#!/usr/bin/env bash
# Replays dumps of real machines, which are not ours to ship. $CAPTURES/INDEX.tsv has a heading, then each dump's path
# and answer: "8 x gfx942", "2: gfx1036 gfx1201", "0 GPUs", "failure...", or "... by device id only".
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/lib.sh"

test_every_capture_gives_its_listed_answer() {
  local path wanted status archs count=0
  fake_machine - -
  while IFS=$'\t' read -r path wanted _; do
    succeeds rocmprobe --format json --devices-from "$CAPTURES/$path"
    status=$(jq -r .values.DEVICE_STATUS <<< "$out")
    archs=$(jq -r '[.devices[].arch] | join(" ")' <<< "$out")
    case $wanted in
      *"device id only") expect_has "$status $out" "failed {" "names no architecture" ;;
      failure*) [[ $status =~ ^(failed|no-access|no-driver)$ && -z $archs ]] || fail "$path is $status" ;;
      "0 GPUs") expect_eq no-gpu "$status" ;;
      *" x "*) expect_eq "$wanted" "$(wc -w <<< "$archs") x $(jq -r '.values.DEVICE_ARCHS | join(" ")' <<< "$out")" ;;
      *) expect_eq "$wanted" "$(wc -w <<< "$archs"): $archs" ;;
    esac
    count=$((count + 1))
  done < <(tail -n +2 "$CAPTURES/INDEX.tsv")
  ((count > 0)) || fail "the index lists no capture"
}

run_test "$@"
