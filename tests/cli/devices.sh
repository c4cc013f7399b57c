#!/usr/bin/env bash
# The KFD topology as the runtime would read it: containers, overrides, masks and old kernels.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

nodes=machine/sys/devices/virtual/kfd/kfd/topology/nodes

four_gpus() {
  fake_machine 6.3.3 6.3.42134 gfx90a gfx942 gfx1030 gfx1100
}

test_a_healthy_machine_gives_no_warning() {
  four_gpus
  succeeds rocmprobe --strict
  HIP_VISIBLE_DEVICES=3,1 succeeds rocmprobe --strict
  ROCR_VISIBLE_DEVICES=0,1,2,3,4,5,6,7 succeeds rocmprobe env --strict
  expect_eq "" "$err"
}

test_hip_indexes_what_rocr_leaves() {
  four_gpus
  export ROCR_VISIBLE_DEVICES=3,1
  expect_eq "gfx1100;gfx942" "$(values DEVICE_ARCHS)"
  expect_eq gfx942 "$(HIP_VISIBLE_DEVICES=1 CUDA_VISIBLE_DEVICES=0 GPU_DEVICE_ORDINAL=0 values DEVICE_ARCHS)"
  expect_eq gfx1100 "$(CUDA_VISIBLE_DEVICES=0 values DEVICE_ARCHS)"
  export HIP_VISIBLE_DEVICES="" CUDA_VISIBLE_DEVICES=0
  expect_eq "hidden 0  none mask-hides-all" "$(values DEVICE_STATUS DEVICE_COUNT DEVICE_ARCHS DEVICE_FP8) $(problems)"
}

test_a_mask_that_ends_early_is_a_warning() {
  four_gpus
  HIP_VISIBLE_DEVICES="0, 1" succeeds rocmprobe get DEVICE_COUNT
  expect_eq 1 "$out"
  expect_has "$err" "stops reading HIP_VISIBLE_DEVICES='0, 1' at ' 1'"
}

test_a_mask_s_warning_names_what_lies_beneath_it() {
  four_gpus
  ROCR_VISIBLE_DEVICES=1 CUDA_VISIBLE_DEVICES=1 succeeds rocmprobe get DEVICE_COUNT
  expect_has "$err" "it counts only the 1 GPU that ROCR_VISIBLE_DEVICES='1' leaves"
  ROCR_VISIBLE_DEVICES=2,3 HIP_VISIBLE_DEVICES=1,3 succeeds rocmprobe get DEVICE_COUNT
  expect_has "$err" "stops reading" "the 2 GPUs that ROCR_VISIBLE_DEVICES='2,3' leaves"
  rm machine/dev/dri/renderD12[89]
  ROCR_VISIBLE_DEVICES=3 succeeds rocmprobe get DEVICE_COUNT
  expect_has "$err" "the 2 GPUs that this container or job was given"
}

target_ids() {
  rocmprobe --format json | jq -r '[.devices[].target_id | sub(":sramecc."; "")] | join(",")'
}

test_xnack_follows_the_kernel_s_rule() {
  local hip noretry wanted gpus ids problem
  while read -r hip noretry wanted gpus ids problem; do
    # shellcheck disable=SC2086
    fake_machine - "$hip" ${gpus//,/ }
    put sys/module/amdgpu/parameters/noretry "$noretry\n"
    export HSA_XNACK=$wanted
    expect_eq "$ids $problem" "$(target_ids) $(problems)"
  done << 'END'
7.2.53211  -1 - gfx90a         gfx90a:xnack-
7.2.53211  -1 1 gfx90a,gfx950  gfx90a:xnack+,gfx950:xnack+
7.2.53211  0  - gfx906,gfx90a  gfx906:xnack+,gfx90a:xnack+
7.2.53211  0  0 gfx90a         gfx90a:xnack-
7.2.53211  0  - gfx90a,gfx1030 gfx90a:xnack-,gfx1030
7.2.53211  -1 1 gfx90a,gfx1030 gfx90a:xnack-,gfx1030 xnack-refused
7.2.53211  -1 1 gfx908         gfx908:xnack- xnack-refused
7.2.53211  0  1 gfx908         gfx908:xnack+
7.2.53211  0  1 gfx1010        gfx1010:xnack- xnack-refused
7.2.53211  -1 1 gfx1100        gfx1100
7.2.53211  -1 - gfx90c         gfx90c:xnack+
7.2.53211  1  - gfx90c         gfx90c:xnack-
7.2.53211  -1 - gfx90c,gfx906  gfx90c:xnack-,gfx906:xnack-
7.14.60850 -1 - gfx90c         gfx90c:xnack-
7.14.60850 -1 0 gfx1250        gfx1250
END
}

test_only_a_gpu_that_the_process_can_open_has_a_say_in_xnack() {
  fake_machine 7.0.2 7.0.51831 gfx90a gfx1030
  export HSA_XNACK=1 ROCR_VISIBLE_DEVICES=0
  exits 1 rocmprobe check --device gfx90a:xnack+
  rm machine/dev/dri/renderD129
  succeeds rocmprobe check --device gfx90a:xnack+ --strict
}

test_an_a0_gfx1250_is_strict_only_if_asked_and_on_a_new_enough_rocm() {
  local rocm hip setting revision arch
  while read -r rocm hip setting revision arch; do
    fake_machine "$rocm" "$hip" gfx1250
    sed -i "s/^capability .*/capability $((revision << 22))/" $nodes/1/properties
    expect_eq "$arch" "$(HSA_DISABLE_GFX12_STRICT=$setting rocmprobe get DEVICE_ARCHS)"
  done << 'END'
10.1.0 7.16.26385 0 0 gfx1250-strict
10.1.0 7.16.26385 1 0 gfx1250
10.1.0 7.16.26385 0 1 gfx1250
10.0.0 7.15.26333 0 0 gfx1250
10.0.0 -          0 0 gfx1250
10.1.0 -          0 0 gfx1250-strict
END
}

test_overrides() {
  four_gpus
  local all=HSA_OVERRIDE_GFX_VERSION
  expect_eq "gfx1030;gfx1101" "$(env $all=10.3.0 ${all}_4=11.0.1 rocmprobe get DEVICE_ARCHS)"
  expect_eq "gfx90a gfx942 fnuz" "$(env ${all}_1=9.4.2 rocmprobe --format json |
    jq -r '.devices[0] | [.physical_arch, .arch, .fp8] | join(" ")')"
  while read -r setting wanted; do
    expect_eq "$wanted" "$(export "${setting?}" && echo "$(values DEVICE_STATUS DEVICE_COUNT) $(problems)")"
  done << END
$all=9.0.10 ok 4 override-active
$all= hidden 0 override-malformed
$all=10.3 hidden 0 override-malformed
$all=gfx1030 hidden 0 override-malformed
${all}_2=bad hidden 0 override-malformed
$all=10.3.9 hidden 0 override-unknown
$all=1.0.48 hidden 0 override-unknown
${all}_2=10.3.9 ok 3 override-unknown
${all}_0=11.0.1 ok 4 override-unused
END
}

test_a_container_renumbers_the_gpus_that_it_was_given() {
  four_gpus
  rm machine/dev/dri/renderD129
  expect_eq "gfx90a;gfx1030;gfx1100 " "$(values DEVICE_ARCHS) $(problems)"
  expect_eq gfx1030 "$(ROCR_VISIBLE_DEVICES=1 values DEVICE_ARCHS)"
  expect_eq "gfx90a;gfx1031;gfx1100" "$(HSA_OVERRIDE_GFX_VERSION_2=10.3.1 values DEVICE_ARCHS)"
}

test_a_container_without_device_nodes_has_unknown_gpus() {
  for missing in dev/kfd dev/dri; do
    four_gpus
    rm -r "machine/${missing:?}"
    expect_eq "no-access null null" "$(values DEVICE_STATUS DEVICE_COUNT DEVICE_FP8)"
    exits 3 rocmprobe get DEVICE_ARCHS
    expect_has "$err" "/$missing" "--device /dev/kfd --device /dev/dri"
  done
}

test_nodes_that_are_denied() {
  local driver=$ROCMPROBE_SOURCE/tests/driver
  while read -r fault error wanted; do
    rm -rf topology
    "$driver/make-topology" topology gfx90a gfx1030
    echo "$error" > "topology/$fault"
    succeeds "$driver/with-fake-gpus" topology rocmprobe --format json --no-runtime
    expect_eq "$wanted" "$(jq -r '.values.DEVICE_STATUS + " " + (.findings[].code | select(startswith("device")))' <<< "$out")"
  done << 'END'
dev/kfd.errno 13 no-access device-permission-denied
dev/kfd.errno 1 no-access device-node-missing
dev/kfd.errno 22 no-access device-open-failed
dev/dri/renderD129.errno 5 no-access device-open-failed
dev/dri/renderD129.errno 13 no-access device-permission-denied
dev/dri/renderD129.errno 1 ok devices-withheld
nodes/2/gpu_id.read_errno 1 ok devices-withheld
nodes/2/gpu_id.errno 13 no-access device-permission-denied
nodes/2/properties.read_errno 1 no-access device-node-missing
END
}

test_a_gpu_that_this_hip_cannot_drive_takes_no_hip_index() {
  fake_machine 6.3.3 6.3.42134 gfx90a gfx950 gfx1030
  expect_eq "gfx90a;gfx950;gfx1030 device-not-drivable" "$(values DEVICE_ARCHS) $(problems)"
  expect_eq gfx1030 "$(HIP_VISIBLE_DEVICES=1 values DEVICE_ARCHS)"
  expect_eq hidden "$(HIP_VISIBLE_DEVICES=2 values DEVICE_STATUS)"
}

test_partitions_share_a_uuid_and_a_virtual_function_is_marked() {
  fake_machine 7.0.2 7.0.51831 gfx942 gfx942
  sed -i 's/^unique_id .*/unique_id 16404946649897475633/; s/^device_id .*/device_id 29877/' $nodes/[12]/properties
  expect_eq '[true,true]' "$(rocmprobe --format json | jq -c '[.devices[].virtual_function]')"
  expect_eq hidden "$(ROCR_VISIBLE_DEVICES=GPU-e3aa values DEVICE_STATUS)"
  expect_eq 1 "$(HIP_VISIBLE_DEVICES=GPU-e3aa values DEVICE_COUNT)"
}

test_a_topology_that_makes_no_sense_is_never_an_empty_machine() {
  while read -r edit; do
    four_gpus
    sed -i "$edit" $nodes/2/properties
    expect_eq "failed null 6.3.3" "$(values DEVICE_STATUS DEVICE_COUNT ROCM_VERSION)"
  done << 'END'
/gfx_target_version/d
s/gfx_target_version .*/gfx_target_version 0x942/
s/gfx_target_version .*/gfx_target_version 99999999/
d
END
}

test_a_driver_without_a_gpu_and_wsl() {
  four_gpus
  rm -r $nodes/[1-4]
  expect_eq "no-gpu 0" "$(values DEVICE_STATUS DEVICE_COUNT)"
  fake_machine 7.0.2 7.0.51831
  put dev/dxg
  expect_eq "failed null" "$(values DEVICE_STATUS DEVICE_COUNT)"
  expect_has "$(rocmprobe)" "/dev/dxg (WSL)"
}

test_wsl_s_switch_is_named_where_it_is_needed() {
  local switch=HSA_ENABLE_DXG_DETECTION
  printf 'WSL environment detected.\nhsa_init Failed, possibly no supported GPU devices\n' > failed
  printf 'WSL environment detected.\nAgent 1\n Name: cpu\n Device Type: CPU\n*** Done ***\n' > empty
  fake_machine 7.2.1 7.2.53211
  put dev/dxg
  for source in auto failed; do
    exits 3 rocmprobe get DEVICE_COUNT --devices-from $source
    expect_has "$err" $switch=1
    exits 3 env $switch=1 rocmprobe get DEVICE_COUNT --devices-from $source
    expect_lacks "$err" $switch
    exits 3 rocmprobe get DEVICE_COUNT --devices-from $source --assume-hip 7.13
    expect_lacks "$err" $switch
  done
  exits 3 rocmprobe get DEVICE_COUNT --devices-from <(printf 'WSL environment detected.\nROCR: unsupported GPU\n')
  expect_lacks "$err" $switch
  succeeds rocmprobe get DEVICE_COUNT --devices-from empty --strict
  put opt/rocm/lib/librocdxg.so
  succeeds rocmprobe get DEVICE_COUNT --devices-from empty
  expect_has "$out $err" "0 warning" $switch=1
}

test_saved_gpus_are_said_to_be_compared_with_this_machine_s_hip() {
  fake_machine 6.4.3 6.4.43484 gfx950
  cp -r "$(dirname $nodes)" topology
  echo gfx950 > list
  for source in list topology; do
    exits 1 rocmprobe check --device gfx950 --devices-from $source
    expect_has "$err" "compared with this machine's HIP 6.4.43484" --assume-hip
    succeeds rocmprobe check --device gfx950 --devices-from $source --assume-hip 7.0 --strict
  done
  echo gfx942 > list
  succeeds rocmprobe --devices-from list --strict
  expect_has "$out" "note: the GPUs come from list"
}

test_a_saved_topology_needs_no_dev_and_follows_masks() {
  four_gpus
  cp -r "$(dirname $nodes)" topology
  sed -i 's/$/\r/' topology/nodes/*/properties
  rm -r machine/dev machine/sys topology/nodes/*/gpu_id
  for folder in . topology topology/nodes; do
    expect_eq gfx942 "$(HIP_VISIBLE_DEVICES=1 rocmprobe get DEVICE_ARCHS --devices-from $folder)"
  done
  expect_eq failed "$(rocmprobe get DEVICE_STATUS --devices-from machine)"
}

test_saved_rocminfo_output_is_taken_as_it_is() {
  four_gpus
  printf 'Agent 1\n Name: gfx950\n Device Type: GPU\n*** Done ***\n' > saved
  export HIP_VISIBLE_DEVICES=7 HSA_OVERRIDE_GFX_VERSION=10.3.0
  expect_eq gfx950 "$(rocmprobe get DEVICE_ARCHS --devices-from - < saved)"
  expect_eq gfx950 "$(rocmprobe get DEVICE_ARCHS --devices-from <(sleep 0.1 && cat saved))"
}

test_the_report_has_the_system() {
  four_gpus
  expect_has "$(rocmprobe)" "System unknown Linux unknown Driver unknown"
  put etc/os-release 'PRETTY_NAME="Some Linux 9"\n'
  put proc/sys/kernel/osrelease '6.8.0-1\n'
  put sys/module/amdgpu/refcnt
  expect_has "$(rocmprobe)" "System Some Linux 9 Linux 6.8.0-1 Driver amdgpu, the one that comes with Linux"
  put sys/module/amdgpu/version '6.14.14\n'
  expect_eq '{"os":"Some Linux 9","linux_release":"6.8.0-1","driver":"separate","driver_version":"6.14.14"}' \
    "$(rocmprobe --format json | jq -c .system)"
}

test_get_looks_at_the_install_wherever_that_changes_its_answer() {
  fake_machine 6.3.3 6.3.42134 gfx950 gfx90a
  expect_eq "gfx950;gfx90a" "$(rocmprobe get DEVICE_ARCHS)"
  expect_eq gfx90a "$(HIP_VISIBLE_DEVICES=0 rocmprobe get DEVICE_ARCHS)"
  expect_eq gfx90a "$(CUDA_VISIBLE_DEVICES=0 rocmprobe get DEVICE_ARCHS)"
  exits 1 rocmprobe get DEVICE_ARCHS --strict
  expect_has "$err" "gfx950 GPU cannot be used"
}

run_test "$@"
