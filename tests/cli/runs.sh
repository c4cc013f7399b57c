#!/usr/bin/env bash
# `runs`, on stand-ins for the runtime and its libraries. tests/stacks/ldd.sh has the rules of the dynamic loader.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/audit/linked.bash
source "$(dirname "$0")/../audit/linked.bash"

# make_app ARCHS [CLANG ARGS...]: ./app, whose kernels are all in libk.so, on HIP 7.2.
make_app() {
  need_program clang++-22
  runtime . 7.2.53211
  gpu_library libk.so "$1" "$runtime" "${@:2}"
  program app libk.so "$beside"
}

# make_torch HIP ARCHS: an environment in ./v, with a runtime whose name has no version.
make_torch() {
  need_program clang++-22
  site=v/lib/python3.12/site-packages
  torch=$site/torch
  runtime=$torch/lib/libamdhip64.so
  hip_library $runtime
  printf "__version__ = '2.9.0+rocm%s'\nhip = '%s'\n" "${1%.*}" "$1" > $torch/version.py
  rocblas $torch/lib "$2" "$2" $runtime
  gpu_library $torch/lib/libtorch_hip.so "$2" $runtime $torch/lib/librocblas.so.5
}

test_a_program_is_judged_by_the_libraries_that_it_loads() {
  make_app gfx942,gfx1100
  succeeds rocmprobe runs app --on gfx942 --strict
  expect_has "$out" ": runs ok libk.so has gfx942 ok libamdhip64.so.7 HIP 7.2.53211 loads all of this"
  expect_eq "gfx942:true gfx950:false gfx1100:true" "$(verdicts runs app --on gfx942,gfx950,gfx1100)"
  exits 1 rocmprobe runs app --on gfx950
  expect_has "$out" "MISSING libk.so has no gfx950"
  expect_lacks "$err" HSA_OVERRIDE
  exits 1 rocmprobe runs app --on gfx950 --format markdown
  expect_has "$out" "| MISSING | libk.so |"
  exits 2 rocmprobe runs app --on gfx11-generic
  exits 2 rocmprobe runs absent --on gfx942
}

test_an_override_is_advised_only_if_every_library_has_that_architecture() {
  make_app gfx1100,gfx1101
  rocblas . gfx1101 gfx1101 "$runtime"
  program app libk.so librocblas.so.5 "$beside"
  exits 1 rocmprobe runs app --on gfx1103
  expect_eq 1 "$(grep -c "fix: set HSA_OVERRIDE_GFX_VERSION=11.0.1" <<< "$out$err")"
  HSA_OVERRIDE_GFX_VERSION=11.0.1 succeeds rocmprobe runs app --on gfx1103
  rm rocblas/library/*lazy*
  exits 1 rocmprobe runs app --on gfx1103
  expect_lacks "$err" HSA_OVERRIDE
}

test_the_judge_is_the_runtime_that_is_found_and_not_the_install() {
  need_program clang++-22
  fake_machine 7.2.4 7.2.53211 gfx1100
  runtime machine/app 6.1.40091
  gpu_library machine/app/libk.so gfx1100 "$runtime"
  exits 1 rocmprobe runs /app/libk.so
  expect_has "$out" "code object v6, which HIP 6.1.40091 does not load"
  expect_has "$err" "fix: use HIP 6.3 or newer"
  gpu_library machine/app/libk.so gfx1100,gfx1201 "$runtime" -mcode-object-version=5
  succeeds rocmprobe runs /app/libk.so
  expect_eq device-not-drivable "$(codes runs /app/libk.so --on gfx1201)"
}

test_a_mask_is_advised_before_a_rebuild() {
  need_program clang++-22
  fake_machine - - gfx1036 gfx1201
  runtime machine/app 7.2.53211
  gpu_library machine/app/libk.so gfx1201 "$runtime"
  expect_eq "gfx1036:false gfx1201:false" "$(verdicts runs /app/libk.so)"
  exits 1 rocmprobe runs /app/libk.so
  expect_has "$out" "MISSING another GPU is in the way"
  expect_has "$err" "fix: hide the integrated gfx1036 with HIP_VISIBLE_DEVICES=1"
  HIP_VISIBLE_DEVICES=1 succeeds rocmprobe runs /app/libk.so
  HIP_VISIBLE_DEVICES=5 fails rocmprobe runs /app/libk.so
  expect_has "$err" --on
}

test_links_in_an_image_stay_inside_it() {
  need_program clang++-22
  runtime machine/opt/rocm-7.2/lib 7.2.53211
  rocblas machine/opt/rocm-7.2/lib gfx942,gfx950 gfx942 "$runtime"
  put_link opt/rocm /opt/rocm-7.2
  put etc/ld.so.conf '/opt/rocm/lib\n'
  library machine/usr/lib/libapp.so machine/opt/rocm-7.2/lib/librocblas.so.5
  expect_eq "gfx942:true gfx950:false" "$(verdicts runs --sysroot machine /usr/lib/libapp.so --on gfx942,gfx950)"
  ROCBLAS_TENSILE_LIBPATH=/elsewhere exits 1 rocmprobe runs --sysroot machine /usr/lib/libapp.so --on gfx942
  expect_has "$out" "has no kernels for gfx942 in /elsewhere"
}

test_an_environment_is_judged_by_its_own_runtime_and_fits_a_screen() {
  local number
  make_torch 6.3.42131 gfx942,gfx950
  # These count on Python having loaded torch's libraries.
  gpu_library $site/ops0.so gfx942 $torch/lib/libtorch_hip.so $runtime
  for number in {1..40}; do cp $site/ops0.so "$site/ops$number.so"; done
  succeeds rocmprobe runs v --on gfx942 --strict
  (($(wc -l <<< "$out") <= 12 && $(wc -L <<< "$out") <= 100)) || fail "this is no short answer"
  exits 1 rocmprobe runs v --on gfx950 --ignore 'ops*'
  expect_has "$out" "HIP 6.3.42131 cannot drive gfx950" "41 files ignored"
  rm $torch/version.py
  exits 3 rocmprobe runs v --on gfx942
  succeeds rocmprobe runs v --on gfx942 --assume-hip 6.4
}

test_a_package_gets_the_library_that_torch_has_loaded() {
  make_torch 7.0.51831 gfx942
  rocblas outside gfx90a gfx90a "$runtime"
  library $site/extension.so outside/librocblas.so.5 -Wl,-rpath,"$PWD/outside"
  succeeds rocmprobe runs v --on gfx942 --strict
  expect_has "$out" "runs: torch and extension"
  # It comes before torch's RUNPATH.
  LD_LIBRARY_PATH=$PWD/outside exits 1 rocmprobe runs v --on gfx942
  expect_has "$err" "outside/librocblas.so.5 has no code for gfx942" "torch/lib/librocblas.so.5, which has gfx942"
  library libhipblas.so.2
  gpu_library $site/for_rocm6.so gfx942 libhipblas.so.2
  exits 1 rocmprobe runs v --on gfx942 --format json
  expect_eq '[["torch",true,true],["extension",true,true],["for_rocm6",false,false]]' \
    "$(jq -c '[.starting_points, .devices[0].starting_points] | transpose | map([.[0].name, .[0].loads, .[1].runs])' <<< "$out")"
}

test_packages_for_each_family_serve_together() {
  # shellcheck disable=SC2016
  local core='-Wl,-rpath,$ORIGIN/../../_rocm_sdk_core/lib'
  need_program clang++-22
  runtime v/_rocm_sdk_core/lib 7.2.53211
  rocblas v/_rocm_sdk_libraries_gfx94X_dcgpu/lib gfx942 gfx942 "$runtime" "$core"
  rocblas v/_rocm_sdk_libraries_gfx110X_all/lib gfx1100,gfx1101 gfx1100 "$runtime" "$core"
  expect_eq "gfx942:true gfx1100:true gfx1101:false gfx950:false" "$(verdicts runs v --on gfx942,gfx1100,gfx1101,gfx950)"
  succeeds rocmprobe runs v --on gfx942
  expect_eq 1 "$(grep -c 'kernels for' <<< "$out")"
}

test_what_may_do_no_harm_is_a_warning() {
  make_torch 7.0.51831 gfx942,gfx1100
  gpu_library $site/ext/libhipblaslt.so gfx942 $runtime
  kernel_folder $site/ext/hipblaslt/library gfx942
  hip a.o gfx942
  gpu_library $site/ext/partial.so gfx942,gfx1100 -Wl,a.o $runtime $site/ext/libhipblaslt.so
  runtime $site/other 6.4.43484
  library $site/other/ext.so "$runtime" "$beside"
  expect_eq "arch-partial optional-gap runtimes-mixed" "$(codes runs v --on gfx1100)"
  succeeds rocmprobe runs v --on gfx1100
  expect_has "$out" ": runs, with gaps"
  exits 1 rocmprobe runs v --on gfx1100 --strict
}

test_many_gpus_fit_a_screen() {
  make_app gfx942,gfx1100
  succeeds rocmprobe runs app --on all --strict
  expect_has "$out" "runs gfx942, gfx1100 does not run" "libk.so has no code for them"
  (($(wc -l <<< "$out") <= 12)) || fail "this is no short answer"
  exits 1 rocmprobe runs app --on gfx942,gfx950,gfx90a,gfx110X-all,gfx120X-all
  (($(wc -l <<< "$out$err") <= 12)) || fail "this is no short answer"
  succeeds rocmprobe runs app --on all --format markdown
  expect_has "$out" "| runs | gfx942, gfx1100 |"
  mkdir elsewhere
  PATH=$PWD:$PATH succeeds env -C elsewhere rocmprobe runs app --on gfx942
}

test_a_missing_library_or_symbol_version_stops_a_named_file() {
  make_app gfx942
  echo 'hip_6.4 { global: f; };' > new.map
  echo 'hip_6.0 { global: f; };' > old.map
  hip_library libamdhip64.so.7.2.53211 -Wl,-soname,libamdhip64.so.7,--version-script=new.map
  cc -x c - -x none "$runtime" "$beside" -o user <<< 'void f(void); int main(void) { f(); }'
  succeeds rocmprobe runs user libk.so --on gfx942
  hip_library libamdhip64.so.7.2.53211 -Wl,-soname,libamdhip64.so.7,--version-script=old.map
  exits 1 rocmprobe runs user libk.so --on gfx942
  expect_has "$out$err" "needs hip_6.4 of libamdhip64.so.7"
  fails ./user
  program musl libk.so "$beside" -Wl,--dynamic-linker,/lib/ld-absent.so.1
  exits 1 rocmprobe runs musl --on gfx942
  rm libk.so
  exits 1 rocmprobe runs app --on gfx942
  expect_has "$out$err" "app needs libk.so, which the loader does not find"
}

test_a_program_that_loads_hip_later_needs_its_plugins_named() {
  make_app gfx942
  program host
  exits 3 rocmprobe runs host --on gfx942
  expect_has "$out$err" "no use of HIP" "add the folder of its plugins"
  expect_eq "gfx942:true gfx950:false" "$(verdicts runs host . --on gfx942,gfx950)"
}

test_loops_end() {
  make_app gfx942
  cp libk.so old.so
  gpu_library libk.so gfx942 "$runtime" old.so
  ln -s . again
  succeeds timeout 20 rocmprobe runs app . --on gfx942
  ln -sf loop libk.so
  ln -s libk.so loop
  exits 1 timeout 20 rocmprobe runs app --on gfx942
  expect_has "$out$err" "libk.so cannot be read: Too many levels of symbolic links"
  rm libk.so
  mkfifo libk.so
  fails timeout 20 rocmprobe runs app --on gfx942
  expect_has "$out$err" libk.so
}

test_a_damaged_library_cannot_be_judged() {
  local dynamic
  make_app gfx942
  cp libk.so whole
  dynamic=$(readelf -lW whole | awk '$1 == "DYNAMIC" { print $2 }')
  printf '\377\377\377' | dd of=libk.so bs=1 seek=$((dynamic + 8)) conv=notrunc status=none
  exits 3 rocmprobe runs app --on gfx942
  expect_has "$out$err" "libk.so is damaged" "dynamic section"
  head -c $((dynamic + 8)) whole > libk.so
  exits 3 rocmprobe runs app --on gfx942
  echo 'INPUT(libk.so.1)' > libk.so
  exits 3 rocmprobe runs app --on gfx942
  expect_has "$out$err" "libk.so is not a shared library"
}

test_kernels_are_compared_on_request_and_those_of_a_named_file_unasked() {
  make_app gfx942,gfx950 -DFAULT
  succeeds rocmprobe runs app --on gfx950 --strict
  expect_eq "gfx942:true gfx950:false" "$(verdicts runs app --on gfx942,gfx950 --kernels)"
  succeeds rocmprobe runs libk.so --on gfx950
  expect_has "$err" "warning: libk.so registers the kernel" DeviceFp8
  succeeds rocmprobe runs libk.so --on gfx942 --strict
  succeeds rocmprobe runs libk.so --on gfx950 --strict --allow-kernel scale
  cp libk.so librocrand.so
  exits 1 rocmprobe runs librocrand.so --on gfx950 --strict
  expect_lacks "$err" DeviceFp8
  succeeds rocmprobe runs app --on gfx950 --kernels --allow-kernel scale
}

test_kpack_archives_count_where_the_runtime_opens_them() {
  make_app gfx942
  write_sample split libk.so libk.so 'k_@GFXARCH@.kpack'
  write_sample kpack k_gfx942.kpack gfx942 libk.so#0
  expect_eq format-not-loaded "$(codes runs app --on gfx942)"
  runtime . 7.14.0
  expect_eq "gfx942:true gfx950:false" "$(verdicts runs app --on gfx942,gfx950)"
}

run_test "$@"
