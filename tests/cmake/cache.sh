#!/usr/bin/env bash
# Which cache entries are the user's setting. Configuring again changes the targets only if the user or the project has
# changed something.
# shellcheck source=tests/cmake/cases.bash
source "$(dirname "$0")/cases.bash"

# edit_cache NAME VALUE: as a cache editor changes or adds an entry.
edit_cache() {
  grep -q "^$1:" build/CMakeCache.txt || echo "$1:STRING=" >> build/CMakeCache.txt
  sed -i -E "s/^($1:[A-Z]+=).*/\1$2/" build/CMakeCache.txt
}

expect_no_list_in_the_cache() {
  expect_eq "" "$(grep -E '^(CMAKE_HIP_ARCHITECTURES|(AMD)?GPU(_BUILD)?_TARGETS):' build/CMakeCache.txt || true)"
}

# also with: cmake321 cmake44
test_what_is_cached_after_the_gate_never_becomes_a_setting() {
  for name in CMAKE_HIP_ARCHITECTURES GPU_TARGETS PYTORCH_ROCM_ARCH; do
    on_rocm_7 forcing_dependency
    fails configure -DNAME=$name -DBREAK=ON
    gives "gfx942;gfx950" -DBREAK=OFF
    gives "gfx942;gfx950"
    gives gfx1030 -D$name=gfx1030
    fails configure -DBREAK=ON
    gives gfx1030 -DBREAK=OFF
    gives gfx1030
    gives gfx908 -D$name=gfx908
    gives "gfx942;gfx950" -U $name
  done
}

# also with: cmake321 cmake44
test_what_is_cached_under_one_gate_does_not_reach_its_sibling() {
  on_rocm_7 forcing_sibling
  for _ in 1 2; do gives "gfx942;gfx950"; done
  gives gfx1030 -DGPU_TARGETS=gfx1030
  gives gfx1030
}

# also with: cmake321 cmake44
test_a_setting_that_answers_our_own_error_is_used() {
  on_rocm_7 no_default
  fails configure
  gives gfx90a -C initial.cmake
}

# also with: cmake321 cmake44
test_a_parent_s_later_default_is_named_and_a_cache_editor_s_value_is_used() {
  on_rocm_7 parent_default_read_below
  for _ in 1 2; do gives "gfx942;gfx950"; done
  expect_has "$out" "GPU_TARGETS is set to 'gfx90a' where the rocmprobe_targets() in $PWD/sub/CMakeLists.txt has not seen it"
  edit_cache GPU_TARGETS gfx1201
  for _ in 1 2; do gives gfx1201; done
}

# also with: cmake321 cmake44
test_the_gate_s_empty_entries_do_not_change_what_the_project_does() {
  on_rocm_7 own_default
  gives gfx90a -DNAME=GPU_TARGETS
  gives gfx90a
  copy_project gate
  gives "gfx942;gfx950"
  edit_cache GPU_TARGETS gfx1100
  gives gfx1100
}

# also with: cmake321 cmake44
test_the_entries_that_a_failed_configure_leaves_do_not_change_the_targets() {
  for name in CMAKE_HIP_ARCHITECTURES GPU_TARGETS; do
    on_rocm_7 own_default
    fails configure -DNAME=$name -DBREAK=ON
    fails configure -DBREAK=OFF
    expect_has "$err" "the last configure failed and left $name in the cache" "fix: configure again"
    gives gfx90a
    fails configure -DBREAK=ON
    gives gfx908 -DBREAK=OFF -D$name=gfx908

    rm -r build
    fails configure -DNAME=$name -DALWAYS=ON -DBREAK=ON
    gives gfx90a -DBREAK=OFF
    expect_eq "" "$(grep "^$name:" build/CMakeCache.txt || true)"
  done
}

# also with: cmake321 cmake44
test_a_setting_that_the_project_replaces_is_named() {
  for find_first in OFF ON; do
    on_rocm_7 forced_setting
    gives gfx90a -DFIND_FIRST=$find_first "-DGATE=DEFAULT;gfx942;OPTIONAL;gfx950" "-DGPU_TARGETS:STRING=gfx90a;gfx908"
    expect_has "$err" "the GPU_TARGETS that you gave asks for gfx908, which is not built"
    gives gfx90a -DGATE= -DGPU_TARGETS=all -DROCMPROBE_STRICT=ON
  done
}

# also with: cmake321 cmake44
test_a_setting_from_a_file_is_named_though_the_project_replaces_it_at_once() {
  for way in --preset=mine -Csite.cmake -DCMAKE_TOOLCHAIN_FILE=site.cmake; do
    on_rocm_7 forced_setting
    SECOND=gfx908 gives gfx90a $way
    expect_has "$err" "asks for gfx1030 and gfx908, which are not built"
    gives gfx90a
    expect_has "$err" "asks for gfx1030 and gfx908"
  done
}

# also with: cmake321.ninja cmake44
test_a_tree_follows_each_edit_of_the_project_s_cached_list() {
  for find_first in OFF ON; do
    on_rocm_7 cached_default
    gives "gfx942;gfx950" -DFIND_FIRST=$find_first
    expect_no_list_in_the_cache
    for list in gfx90a "gfx90a;gfx1100"; do
      echo "set(GPU_TARGETS \"$list\" CACHE STRING GPUs)" > list.cmake
      regenerate
      expect_result "$list"
    done
    echo > list.cmake
    gives "gfx942;gfx950"
  done
}

# also with: cmake321 cmake44
test_a_tree_follows_an_edit_in_a_directory_that_ends_before_the_gate() {
  on_rocm_7 cached_default
  mkdir options
  echo 'add_subdirectory(options)' > list.cmake
  for list in gfx90a gfx1100; do
    echo "set(GPU_TARGETS $list CACHE STRING GPUs)" > options/CMakeLists.txt
    gives $list
  done
}

test_a_script_is_read_wherever_cmake_was_started() {
  on_rocm_7 cached_default
  echo 'set(GPU_TARGETS gfx90a CACHE STRING GPUs)' > list.cmake
  echo 'set(UNRELATED 1 CACHE STRING "")' > initial.cmake
  succeeds env PWD=/ cmake -B build -C initial.cmake
  expect_no_list_in_the_cache
}

test_a_list_that_the_project_took_from_the_environment_stays() {
  on_rocm_7 cached_default
  # shellcheck disable=SC2016
  echo 'set(GPU_TARGETS "$ENV{MY_GPUS}" CACHE STRING GPUs)' > list.cmake
  MY_GPUS=gfx1100 gives gfx1100
  regenerate
  expect_result gfx1100
}

# also with: ninja cmake321.ninja cmake44
test_the_build_configures_again_if_a_leftover_may_have_hidden_a_list() {
  on_rocm_7 cached_default
  fails configure -DBREAK=ON
  printf 'if(NOT WIN32)\nset(GPU_TARGETS gfx90a CACHE STRING GPUs)\nendif()\n' > list.cmake
  succeeds configure -DBREAK=OFF
  expect_has "$out" "the build will begin by configuring again"
  succeeds cmake --build build
  expect_result gfx90a
  succeeds cmake --build build
  expect_lacks "$out" Configuring
}

# also with: cmake321 cmake44
test_a_define_inside_another_value_is_no_setting() {
  on_rocm_7 forcing_dependency
  for _ in 1 2; do gives "gfx942;gfx950" -DNAME=PYTORCH_ROCM_ARCH "-DNAME_OF_CHILD=-DA=1 -DPYTORCH_ROCM_ARCH=gfx90a"; done
}

# also with: cmake321 cmake44
test_a_list_that_follows_the_gate_is_reported_in_the_same_configure() {
  on_rocm_7 late_lists
  for _ in 1 2; do
    gives "gfx942;gfx950"
    expect_has "$err" "GPU_TARGETS is forced to 'gfx1100' after rocmprobe_targets(), which chose gfx942 and gfx950" \
      "from: $PWD/forcing/lists.cmake" "AMDGPU_TARGETS is set to 'gfx942'" "from: $PWD/setting/CMakeLists.txt"
    expect_has "$out" "CMAKE_HIP_ARCHITECTURES is given the default 'gfx908'"
    expect_lacks "$out$err" agreeing
    expect_no_list_in_the_cache
  done
  fails configure -DROCMPROBE_STRICT=ON
}

# also with: cmake321 cmake44
test_a_path_may_have_a_lone_bracket() {
  fake_machine 7.0.2 7.0.51831
  cp -r "$cases_dir/projects/late_lists" 'a[b'
  succeeds cmake -S 'a[b' -B 'c[d'
  expect_has "$err" "from: $PWD/a[b/forcing/lists.cmake" "from: $PWD/a[b/setting/CMakeLists.txt"
}

test_gpu_build_targets_is_no_setting() {
  on_rocm_7 gate
  gives "gfx942;gfx950" -DGPU_BUILD_TARGETS=gfx908
  expect_has "$err" "GPU_BUILD_TARGETS=gfx908 is ignored"
  gives gfx908 -DGPU_BUILD_TARGETS=gfx908 -DGPU_TARGETS=gfx908 -DROCMPROBE_STRICT=ON
}

# also with: cmake321 cmake44
test_a_setting_with_the_help_of_cmake_s_guess_is_still_the_user_s() {
  need_debian_12_hip
  copy_project setting_like_a_guess
  write_hip_toolchain
  for _ in 1 2; do
    succeeds cmake -B build
    expect_result gfx1030
  done
}

# also with: cmake321 cmake44
test_a_guess_is_told_from_a_setting_by_the_command_line_and_the_preset() {
  on_rocm_7 guess
  gives "gfx942;gfx950" --preset plain
  gives gfx906 -DCMAKE_HIP_ARCHITECTURES=gfx906
  gives gfx906
  rm -r build
  gives gfx1030 --preset=mine
  gives gfx1030
  rm -r build
  gives gfx908 -DCMAKE_TOOLCHAIN_FILE=site.cmake
}

# also with: cmake321 cmake44
test_a_setting_that_the_project_s_variable_hides_is_named() {
  on_rocm_7 hiding_variable
  gives "gfx90a;gfx942" -DGPU_TARGETS=gfx942 -DROCMPROBE_STRICT=ON
  fails configure -DGPU_TARGETS=gfx908
  expect_has "$err" "the cache's GPU_TARGETS asks for gfx908, which is not built"
}

# also with: cmake321 cmake44
test_a_toolchain_file_that_the_gate_cannot_have_seen_is_named() {
  on_rocm_7 before_toolchain_file
  for _ in 1 2; do
    gives gfx90a -DCMAKE_TOOLCHAIN_FILE=site.cmake
    expect_has "$err" "comes before project()" "it has not seen set(GPU_TARGETS gfx950"
  done
}

run_test "$@"
