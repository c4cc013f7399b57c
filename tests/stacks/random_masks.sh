#!/usr/bin/env bash
# Our reading of masks and overrides against a real runtime, under the simulated driver: that of STACK, or else that of
# the chroot that this runs in.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# Sets $picked. No subshell is involved, so that the seed alone decides.
pick() {
  picked=${*:RANDOM % $# + 1:1}
}

add_random_mask() {
  local mask="" entries=$((RANDOM % 5))
  while ((entries--)); do
    if ((RANDOM % 4)); then
      pick 0 1 2 3 4 0 1
    else
      pick "" " " -1 9 " 1" "2 " 01 +1 0x2 010 1x all '"1"' GPU- GPU-a GPU-a2 gpu-a3 GPU-A4A4 GPU-a1a1a1a1a1a1a1a1 GPU-a9
    fi
    mask+=$picked,
  done
  ((RANDOM % 8 == 0)) || mask=${mask%,}
  settings+=("$1=$mask")
}

test_300_random_settings_give_the_runtime_s_list() {
  local driver=$ROCMPROBE_SOURCE/tests/driver round settings source listed
  local list='[.devices[] | select(.visible)] | sort_by(.index) | map(.target_id) | join(" ")'
  "$driver/make-topology" topology gfx90a gfx942 gfx1030 gfx1100 gfx906
  [[ -z ${STACK-} ]] || export ROCM_PATH=$ROCM_STACKS/$STACK
  RANDOM=950
  for ((round = 0; round < 300; round++)); do
    settings=()
    ((RANDOM % 2)) || add_random_mask ROCR_VISIBLE_DEVICES
    ((RANDOM % 2)) || add_random_mask HIP_VISIBLE_DEVICES
    ((RANDOM % 4)) || add_random_mask CUDA_VISIBLE_DEVICES
    pick 9.0.8 10.3.1 11.0.2 10.3.9 " 11.0.1" 10.3 ""
    ((RANDOM % 5)) || settings+=("HSA_OVERRIDE_GFX_VERSION_$((RANDOM % 6))=$picked")
    ((RANDOM % 15)) || settings+=("HSA_OVERRIDE_GFX_VERSION=$picked")

    succeeds "$driver/with-fake-gpus" topology env "${settings[@]}" rocmprobe --format json --devices-from hip
    echo "$out" >> hip.json
    succeeds "$driver/with-fake-gpus" topology env "${settings[@]}" rocmprobe --format json --devices-from kfd --no-runtime
    echo "$out" >> kfd.json
    echo "${settings[*]@Q}" >> asked
  done
  # jq takes longer to start than rocmprobe to answer, so it reads all the answers at once.
  for source in hip kfd; do
    jq -r "$list" $source.json > $source
    expect_eq 300 "$(wc -l < $source)"
  done
  diff <(paste asked hip) <(paste asked kfd)
  listed=$(grep -c . hip)
  ((listed > 100 && listed < 280)) || fail "$listed of 300 settings left a GPU, so the test says little"
}

run_test "$@"
