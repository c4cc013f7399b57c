#!/usr/bin/env bash
# What each target is compiled for, against its gate. Most of these only configure, on real HIP.
# shellcheck source=tests/cmake/cases.bash
source "$(dirname "$0")/cases.bash"

# compiled_for TARGET: its --offload-arch flags in the generated build.
compiled_for() {
  if [[ -e build/build.ninja ]]; then
    ninja -C build -t commands "$1" | grep -F "/$1.dir/" | grep -F -- ' -c '
  else
    find build -path "*/$1.dir/flags.make" -exec grep -h _FLAGS {} +
  fi | { grep -oP -- '(?<= --offload-arch=)\S+' || true; } | sort -uV | xargs
}

generate() {
  cmake -B build -DCMAKE_POLICY_VERSION_MINIMUM=3.5 "$@"
}

# Standard error, without what HIP 5's own tools and CMake print there.
our_findings() {
  awk '/^CMake |^Call Stack/ { ours = 0 } /^  rocmprobe: / { ours = 1 } ours' <<< "$err"
}

# also with: cmake321.ninja cmake44
test_the_hip_language_is_judged_by_property_flags_and_options() {
  on_real_hip language_targets
  succeeds generate -DCMAKE_BUILD_TYPE=Release
  expect_has "$(our_findings)" \
    "of in_sub and twin lacks gfx90a:xnack- and gfx1030, which rocmprobe_targets() chose, and has gfx906" \
    "from: CMAKE_HIP_ARCHITECTURES in $PWD/sub/CMakeLists.txt" \
    "of less lacks gfx90a:xnack-," "from: the HIP_ARCHITECTURES property" "of off is left to the compiler's default" \
    "of passed_on has gfx908" "of borrowed has gfx908" "of in_second lacks" "the options of flags" \
    "of one_source has gfx900" "k.cu's compile options" \
    "of taken_away lacks gfx90a:xnack-, which rocmprobe_targets() chose, and has gfx90a," "of undecided has gfx902" \
    "of late lacks"
  expect_lacks "$(our_findings)" fine_
  GITHUB_ACTIONS=true fails generate -DROCMPROBE_STRICT=ON -DCMAKE_HIP_FLAGS=--offload-arch=gfx904
  expect_has "$err" "::warning title=rocmprobe build-differs::the GPU code of fine_plain" "from: CMAKE_HIP_FLAGS" \
    "strict mode is on"
}

# also with: cmake321.ninja
test_hip_device_is_read_in_whichever_directory_imports_it() {
  on_real_hip two_hip_devices
  CXX=hipcc succeeds generate
  expect_has "$(our_findings)" "of indirect lacks gfx90a and gfx1030" "has gfx906" "from: the options of hip::device"
  expect_lacks "$(our_findings)" whole narrowed by_hipcc host_only
  expect_eq "gfx90a gfx1030|gfx90a|gfx90a gfx1030|" \
    "$(compiled_for whole)|$(compiled_for narrowed)|$(compiled_for by_hipcc)|$(compiled_for host_only)"
}

test_a_parent_s_hip_device_stops_only_a_target_that_links_it() {
  on_real_hip parent_hip_device
  CXX=hipcc succeeds generate -DLINKED=hip::host
  fails generate -DLINKED=hip::device
  expect_has "$err" "has already set hip::device to build gfx90a and gfx1030, and not gfx90a, for k"
  succeeds generate -DNARROW=ON
  expect_eq gfx90a "$(compiled_for k)"
}

test_the_cxx_compiler_is_asked_where_it_builds_the_gpu_code() {
  need_debian_12_hip
  copy_project old_cxx_compiler
  # hip-config looks for clang's own files beside the compiler.
  ln -s /usr/lib/llvm-15/lib lib
  CXX=$PWD/bin/old-clang++ succeeds generate -DLINKED=hip::host
  expect_eq "" "$(our_findings)"
  # The gate could not tell, and has listed gfx1030.
  fails generate -DLINKED=hip::device
  expect_has "$err" "gfx1030 cannot be built: the C++ compiler" "too late to drop it" old-clang++
  # shellcheck disable=SC2016
  sed -i 's/${LINKED}/hip::device/' CMakeLists.txt
  succeeds generate
  expect_has "$out" "building for gfx90a (default)"
  expect_has "$err" "gfx1030 is not built: the C++ compiler builds this GPU code" old-clang++
  expect_eq gfx90a "$(compiled_for k)"
  fails generate -DGPU_TARGETS=gfx1030
  expect_has "$err" "gfx1030 cannot be built: the C++ compiler"
  rm -r build
  CXX=$PWD/bin/old-hipcc succeeds generate -DLINKED=hip::device
  expect_has "$out" "building for gfx90a (default)"
  expect_has "$err" "gfx1030 is not built" old-hipcc
}

# also with: cmake321.ninja cmake44
test_find_hip_gets_the_gate_s_targets_unless_it_is_given_others() {
  on_real_hip find_hip_module
  for _ in 1 2; do
    succeeds generate
    expect_has "$(our_findings)" "of other lacks gfx90a and gfx1030" "has gfx906" HIPCC_OPTIONS
    expect_lacks "$(our_findings)" plain narrowed
    expect_eq "gfx90a gfx1030 gfx90a" "$(cat build/CMakeFiles/{plain,narrowed}.dir/*.o.cmake | grep -oE 'gfx\w+' | xargs)"
  done
}

# also with: cmake321 cmake44
test_a_target_that_no_gate_covers_must_name_its_architectures() {
  on_real_hip ungated_targets
  write_hip_toolchain
  for _ in 1 2; do
    succeeds generate
    expect_has "$(our_findings)" "no rocmprobe_targets() covers guessed, whose GPU code is left to the compiler's default"
  done
  succeeds generate -DCMAKE_HIP_ARCHITECTURES=gfx908
  expect_eq "" "$(our_findings)"
}

# also with: cmake321.ninja cmake44
test_each_target_follows_the_gate_before_it() {
  on_real_hip three_gates
  succeeds generate
  expect_has "$(our_findings)" "gfx1030 is not built: this project supports only gfx90a" "of stale has gfx1030"
  expect_lacks "$(our_findings)" first inside outside second
  expect_eq "gfx90a gfx1030|gfx1030|gfx90a" "$(compiled_for outside)|$(compiled_for inside)|$(compiled_for second)"
}

# also with: cmake321 cmake44
test_with_relocatable_code_the_link_is_judged_too() {
  on_real_hip relocatable_code
  succeeds generate
  expect_has "$(our_findings)" "of less lacks gfx1030" "its link with -fgpu-rdc" \
    "of by_cxx is left to the compiler's default" "of of_objects has gfx906"
  expect_lacks "$(our_findings)" fine_ "of objects"
}

test_hipcc_is_given_the_targets_where_only_the_link_has_them() {
  on_real_hip relocatable_by_hipcc
  CXX=hipcc succeeds generate -DROCMPROBE_STRICT=ON
  expect_eq gfx90a "$(compiled_for program)"
}

# also with: cmake44
test_options_are_followed_through_copies_and_direct_links() {
  on_real_hip indirect_options
  CXX=hipcc succeeds generate
  expect_has "$(our_findings)" "of direct has gfx906" "of made lacks gfx90a"
  expect_lacks "$(our_findings)" fine_
  expect_eq "gfx90a|gfx90a" "$(compiled_for fine_copy)|$(compiled_for fine_linked)"
}

test_hipcc_is_known_behind_a_launcher_or_a_wrapper() {
  on_real_hip plain_hipcc
  for compiler in "/usr/bin/env hipcc" "$PWD/wrapper"; do
    rm -rf build
    CXX=$compiler succeeds generate -DROCMPROBE_STRICT=ON
    expect_eq gfx90a "$(compiled_for k)"
  done
}

# also with: cmake321.ninja cmake44 rocm7
test_a_parent_with_no_gate_follows_its_gated_dependency() {
  on_real_hip ungated_parent
  for enables in ON OFF; do
    rm -rf build
    for _ in 1 2; do
      succeeds cmake -B build -DDEPENDENCY_ENABLES=$enables -DROCMPROBE_STRICT=ON
      expect_eq "gfx90a gfx1030" "$(compiled_for app)"
    done
    succeeds cmake --build build
  done
  succeeds cmake -B build -DOWN=gfx90a
  expect_eq gfx90a "$(compiled_for app)"
}

# also with: rocm7
test_a_subdirectory_s_list_reaches_hip_s_package() {
  on_real_hip list_before_hip_package
  CXX=hipcc succeeds generate
  expect_eq gfx1030 "$(compiled_for dependency)"
  expect_has "$(our_findings)" "of dependency lacks gfx90a" "has gfx1030"
}

# also with: cmake321.ninja cmake44
test_flags_from_add_definitions_count() {
  on_real_hip definitions
  succeeds generate
  expect_has "$(our_findings)" "of everywhere has gfx908" "of in_sub lacks gfx1030" "add_definitions()"
  expect_lacks "$(our_findings)" withdrawn
  expect_result "wrapped"
}

test_host_only_files_under_hipcc_are_counted_until_they_are_marked() {
  on_real_hip host_files
  CXX=hipcc succeeds generate -DROCMPROBE_STRICT=ON
  expect_has "$out" "hipcc will compile 1 host-only file for every GPU too (1 architecture): host.cpp" "-xc++"
  succeeds generate -DMARK=ON
  expect_lacks "$out" host-only
  succeeds cmake --build build
  exits 1 grep -q amdgcn build/CMakeFiles/k.dir/host.cpp.o
}

# also with: cmake321.ninja cmake44
test_a_generated_source_is_still_found() {
  on_real_hip generated_sources
  succeeds configure
  succeeds cmake --build build
}

run_test "$@"
