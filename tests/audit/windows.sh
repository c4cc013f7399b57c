#!/usr/bin/env bash
# rocmprobe audit on Windows files, which clang and lld build here. None is from AMD's toolchain.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/audit/samples.bash
source "$(dirname "$0")/samples.bash"

test_kernels_in_every_kind_of_dll() {
  need_program lld-link-22
  while IFS='|' read -r flags linker_flags; do
    for fault in -UFAULT -DFAULT; do
      # shellcheck disable=SC2086
      hip k.obj gfx942,gfx950 $flags $fault
      # shellcheck disable=SC2086
      if [[ $flags == *rdc* ]]; then rdc_dll k.dll gfx942,gfx950 $flags k.obj; else dll k.dll k.obj $linker_flags; fi
      local files=(k.dll)
      [[ $flags == *rdc* ]] || files+=(k.obj)
      for file in "${files[@]}"; do
        run rocmprobe audit "$file" --kernels --expect gfx942,gfx950
        expect_has "$out" "3 kernels checked" # or 23, with MANY
        if [[ $fault == -UFAULT ]]; then expect_eq 0 "$status"; else expect_has "$err" "scale<fnuz>(fnuz*), which its code for gfx950 lacks"; fi
      done
    done
  done << 'END'
-O0|/delayload:amdhip64_7.dll
-O2 -DMANY --offload-compress|/debug /opt:ref /opt:icf
-Os --offload-new-driver -ffunction-sections|
-fgpu-rdc --no-offload-new-driver|
-fgpu-rdc --offload-new-driver|
END
}

test_a_kernel_is_compared_with_its_own_bundle() {
  need_program lld-link-22
  for size in -UMANY -DMANY; do
    hip good.obj gfx942,gfx950 $size
    hip bad.obj gfx942,gfx950 $size -DFAULT
    dll k.dll good.obj bad.obj
    llvm-lib-22 /out:k.lib good.obj bad.obj
    for file in k.dll k.lib; do
      exits 1 rocmprobe audit $file --kernels --format json
      expect_eq '[["void scale<fnuz>(fnuz*)",["gfx950"]]]' "$(jq -c '[.files[].missing_kernels[] | [.name, .archs]]' <<< "$out")"
    done
  done
}

test_a_dll_must_import_the_hip_that_it_is_held_against() {
  need_program lld-link-22
  hip k.obj gfx942
  dll k.dll k.obj
  dll late.dll k.obj /delayload:amdhip64_7.dll
  succeeds rocmprobe audit k.dll late.dll --for-hip 7.2
  exits 1 rocmprobe audit k.dll late.dll --for-hip 6.4
  expect_has "$out" "MISSING amdhip64_7.dll in k.dll late.dll holds gfx942"
}

test_each_kind_of_file_is_listed() {
  need_program lld-link-22
  hip a.obj gfx942,gfx950
  hip a-name-that-is-too-long.obj gfx942 --offload-compress
  hip old-rdc.obj gfx942,gfx950 -fgpu-rdc --no-offload-new-driver
  hip new-rdc.obj gfx942,gfx950 -fgpu-rdc --offload-new-driver
  seq 66000 | sed 's/.*/int v& = &;/' > many.h
  hip big.obj gfx942,gfx950 -Xarch_host -fdata-sections -Xarch_host -includemany.h
  expect_eq 0000ffff "$(od -An -tx1 -N4 big.obj | tr -d ' ')"
  for file in a.obj old-rdc.obj new-rdc.obj big.obj; do expect_eq "$file gfx942,gfx950 2 1" "$file $(listing $file)"; done
  succeeds rocmprobe audit big.obj --kernels

  dll k.dll a.obj a-name-that-is-too-long.obj
  llvm-lib-22 /out:k.lib a.obj a-name-that-is-too-long.obj amdhip64.lib
  write_sample zip deflate k.zip k.dll
  for file in k.dll k.lib k.zip; do expect_eq "$file gfx942,gfx950 3 2" "$file $(listing $file)"; done
  exits 1 rocmprobe audit k.lib --expect gfx950
  expect_has "$err" "(first: a-name-that-is-too-long.obj)"
  expect_eq " 0 0" "$(listing amdhip64.lib)"
}

test_a_program_with_no_gpu_code_may_be_an_installer() {
  need_program lld-link-22
  hip k.obj gfx942
  dll k.dll k.obj
  for machine in x86_64 i686; do
    clang-22 --target=$machine-pc-windows-msvc -x c -c - -o main.obj <<< 'int start(void) { return 0; }'
    lld-link-22 /entry:start /subsystem:console /nodefaultlib /out:setup.exe main.obj
    succeeds rocmprobe audit setup.exe k.dll --strict
    xz -c k.dll >> setup.exe
    exits 3 rocmprobe audit setup.exe
    expect_has "$err" "as an installer has"
  done
}

test_a_split_dll_has_its_code_in_kpack_archives() {
  need_program lld-link-22
  write_sample kpack k_gfx942.kpack gfx942 k.dll#0
  write_sample kpack_reference reference k.dll 'k_@GFXARCH@.kpack'
  clang-22 --target=x86_64-pc-windows-msvc -x assembler -c - -o k.obj << 'END'
.section .hip_fatbin,"dr"
.zero 64
.section .kpackrf,"dr"
.incbin "reference"
.section .hipFatBinSegment,"dr"
.ascii "HIPK"
.long 1
.quad 0, 0
END
  dll k.dll k.obj
  succeeds rocmprobe audit k.dll --expect gfx942
  exits 3 rocmprobe audit k.dll --expect gfx950
}

test_no_cut_passes_and_no_changed_header_crashes() {
  need_program lld-link-22
  hip a.obj gfx942 --offload-compress
  hip b.obj gfx950 --offload-compress
  hip rdc.obj gfx942,gfx950 -fgpu-rdc --no-offload-new-driver
  dll k.dll a.obj b.obj /delayload:amdhip64_7.dll
  llvm-lib-22 /out:k.lib a.obj b.obj
  succeeds "$ROCMPROBE_BUILD/tests/audit/damage_samples" a.obj rdc.obj k.dll k.lib
}

run_test "$@"
