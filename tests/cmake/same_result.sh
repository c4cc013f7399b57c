#!/usr/bin/env bash
# Configuring again changes the targets only if the user, the project or the install has changed.
# shellcheck source=tests/lib.sh disable=SC2016
source "$(dirname "$0")/../lib.sh"

# gated_project BEFORE AFTER
gated_project() {
  fake_machine 7.0.2 7.0.51831
  cmake_project NONE << END
${1-}
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx942 OPTIONAL gfx950)
file(WRITE result "\${ROCmProbe_TARGET_ARCHS}")
${2-}
END
}

# gives ARCHS [CMAKE ARGS...]
gives() {
  succeeds configure "${@:2}"
  expect_eq "$1" "$(< result)"
}

# As the build tool does it.
regenerate() {
  rm result
  touch -c -d '-1 hour' build/Makefile build/build.ninja build/CMakeFiles/cmake.check_cache
  succeeds cmake --build build
}

# As a cache editor does it.
edit_cache() {
  sed -i -E "s/^($1:[A-Z]+=).*/\1$2/" build/CMakeCache.txt
}

test_what_is_cached_after_the_gate_never_becomes_a_setting() {
  mkdir dependency
  for name in CMAKE_HIP_ARCHITECTURES GPU_TARGETS PYTORCH_ROCM_ARCH; do
    gated_project '' $'add_subdirectory(dependency)\nif(BREAK)\nmessage(FATAL_ERROR broken)\nendif()'
    echo "set($name gfx908 CACHE STRING \"HIP architectures\" FORCE)" > dependency/CMakeLists.txt
    rm -rf build
    fails configure -DBREAK=ON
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

test_what_is_cached_under_one_gate_does_not_reach_its_sibling() {
  gated_project
  mkdir first second
  sed -n '/^find_package/,$p' CMakeLists.txt | sed 's|WRITE result|WRITE ../result|' | tee first/CMakeLists.txt \
    > second/CMakeLists.txt
  echo 'set(GPU_TARGETS gfx908 CACHE STRING "" FORCE)' >> first/CMakeLists.txt
  cmake_project NONE <<< $'add_subdirectory(first)\nadd_subdirectory(second)'
  for _ in 1 2; do gives "gfx942;gfx950"; done
  gives gfx1030 -DGPU_TARGETS=gfx1030
  gives gfx1030
}

test_a_setting_that_answers_our_own_error_is_used() {
  gated_project
  sed -i 's/^rocmprobe_targets.*/rocmprobe_targets()/' CMakeLists.txt
  fails configure
  echo 'set(GPU_TARGETS gfx90a CACHE STRING "mine")' > initial.cmake
  gives gfx90a -C initial.cmake
}

test_a_parent_s_later_default_is_named_and_a_cache_editor_s_value_is_used() {
  gated_project
  mkdir sub
  printf '%s\n' 'if(GPU_TARGETS)' 'set(CMAKE_HIP_ARCHITECTURES ${GPU_TARGETS})' 'endif()' > sub/CMakeLists.txt
  sed -n '/^find_package/,$p' CMakeLists.txt | sed 's|WRITE result|WRITE ../result|' >> sub/CMakeLists.txt
  cmake_project NONE <<< $'add_subdirectory(sub)\nset(GPU_TARGETS gfx90a CACHE STRING "for the parent")'
  gives "gfx942;gfx950"
  gives "gfx942;gfx950"
  expect_has "$out" "GPU_TARGETS=gfx90a was cached after rocmprobe_targets(), and is ignored"
  edit_cache GPU_TARGETS gfx1201
  gives gfx1201
  gives gfx1201
}

test_the_gate_s_empty_entries_do_not_change_what_the_project_does() {
  gated_project $'if(NOT DEFINED GPU_TARGETS)\nset(GPU_TARGETS gfx90a)\nendif()'
  gives gfx90a
  gives gfx90a
  gated_project
  gives "gfx942;gfx950"
  edit_cache GPU_TARGETS gfx1100
  gives gfx1100
}

test_the_entries_that_a_failed_configure_leaves_do_not_change_the_targets() {
  local name breaks=$'if(BREAK)\nmessage(FATAL_ERROR broken)\nendif()'
  for name in CMAKE_HIP_ARCHITECTURES GPU_TARGETS; do
    gated_project "$(printf 'if(NOT DEFINED %s)\nset(%s gfx90a)\nendif()' $name $name)" "$breaks"
    rm -rf build
    fails configure -DBREAK=ON
    fails configure -DBREAK=OFF
    expect_has "$err" "the last configure failed and left $name in the cache" "fix: configure again"
    gives gfx90a
    fails configure -DBREAK=ON
    gives gfx908 -DBREAK=OFF -D$name=gfx908

    gated_project "set($name gfx90a)" "$breaks"
    rm -rf build
    fails configure -DBREAK=ON
    gives gfx90a -DBREAK=OFF
    expect_eq "" "$(grep "^$name:" build/CMakeCache.txt || true)"
  done
}

test_a_project_s_default_in_the_environment_never_replaces_what_is_remembered() {
  local line default=$'if(NOT DEFINED ENV{PYTORCH_ROCM_ARCH})\nset(ENV{PYTORCH_ROCM_ARCH} gfx908)\nendif()'
  for line in "" "find_package(ROCmProbe REQUIRED)"; do
    gated_project "$line"$'\n'"$default"
    rm -rf build
    gives gfx908
    sed -i s/gfx908/gfx906/ CMakeLists.txt
    gives gfx906
    PYTORCH_ROCM_ARCH="gfx90a;gfx1030" gives "gfx90a;gfx1030" -DROCMPROBE_STRICT=ON
    regenerate
    expect_eq "gfx90a;gfx1030" "$(< result)"
    gives "gfx90a;gfx1030"
  done

  jq -n '{version: 3, configurePresets: [{name: "mine", environment: {PYTORCH_ROCM_ARCH: "gfx1100"}}]}' > CMakePresets.json
  gives gfx1100 --preset mine
  gives gfx1100

  gated_project $'if(NOT DEFINED ENV{ROCM_PATH})\nset(ENV{ROCM_PATH} /opt/rocm)\nendif()'
  rm -r build
  cp -r machine/opt/rocm machine/opt/old
  echo 6.4.3 > machine/opt/old/.info/version
  sed -i 's/MAJOR 7/MAJOR 6/' machine/opt/old/include/hip/hip_version.h
  ROCM_PATH=/opt/old gives gfx942
  gives gfx942
}

test_a_setting_that_the_project_replaces_is_named() {
  local line
  for line in "" "find_package(ROCmProbe REQUIRED)"; do
    gated_project "$line"$'\nset(GPU_TARGETS gfx90a CACHE STRING "" FORCE)'
    rm -rf build
    gives gfx90a "-DGPU_TARGETS:STRING=gfx90a;gfx908"
    expect_has "$err" "the GPU_TARGETS that you gave asks for gfx908, which is not built"
    sed -i 's/^rocmprobe_targets.*/rocmprobe_targets()/' CMakeLists.txt
    gives gfx90a -DGPU_TARGETS=all -DROCMPROBE_STRICT=ON

    gated_project "$line"$'\nset(ENV{PYTORCH_ROCM_ARCH} gfx90a)'
    rm -r build
    PYTORCH_ROCM_ARCH=gfx908 gives gfx90a
    expect_has "$err" "the environment's PYTORCH_ROCM_ARCH asks for gfx908, which is not built"
    sed -i s/gfx90a/gfx906/ CMakeLists.txt
    gives gfx906
  done

  gated_project
  rm -r build
  gives "gfx942;gfx950" -DGPU_BUILD_TARGETS=gfx908
  expect_has "$err" "GPU_BUILD_TARGETS=gfx908 is ignored"
  gives gfx908 -DGPU_BUILD_TARGETS=gfx908 -DGPU_TARGETS=gfx908 -DROCMPROBE_STRICT=ON
}

test_a_setting_with_the_help_of_cmake_s_guess_is_still_the_user_s() {
  need_debian_12_hip
  # Here Debian 12 cannot enable the language unaided, so a gated subproject lends its toolchain.
  mkdir first
  printf '%s\n' 'find_package(ROCmProbe REQUIRED)' 'rocmprobe_targets(DEFAULT gfx90a)' \
    'foreach(name CMAKE_HIP_COMPILER CMAKE_HIP_FLAGS CMAKE_HIP_COMPILER_ROCM_ROOT)' \
    'set(${name} "${${name}}" PARENT_SCOPE)' 'endforeach()' > first/CMakeLists.txt
  cmake_project NONE << 'END'
set(CMAKE_POLICY_VERSION_MINIMUM 3.5)
add_subdirectory(first)
set(CMAKE_HIP_ARCHITECTURES gfx1030 CACHE STRING "HIP architectures")
enable_language(HIP)
rocmprobe_targets(DEFAULT gfx90a)
file(WRITE result "${ROCmProbe_TARGET_ARCHS}")
END
  for _ in 1 2; do
    succeeds cmake -B build
    expect_eq gfx1030 "$(< result)"
  done
}

test_a_guess_is_told_from_a_setting_by_the_command_line_and_the_preset() {
  # What enable_language(HIP) leaves behind.
  gated_project 'file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/CMakeFiles/${CMAKE_VERSION}/CompilerIdHIP)
    set(CMAKE_HIP_ARCHITECTURES gfx906 CACHE STRING "HIP architectures")'
  jq -n '{version: 3, configurePresets: [{name: "plain"}, {name: "mine", inherits: ["plain", "base"]},
    {name: "base", hidden: true, cacheVariables: {CMAKE_HIP_ARCHITECTURES: "gfx1030"}}]}' > CMakePresets.json
  gives "gfx942;gfx950" --preset plain
  gives gfx906 -DCMAKE_HIP_ARCHITECTURES=gfx906
  gives gfx906
  rm -r build
  gives gfx1030 --preset=mine
  gives gfx1030
  rm -r build
  echo 'set(CMAKE_HIP_ARCHITECTURES gfx908 CACHE STRING "HIP architectures")' > site.cmake
  gives gfx908 -DCMAKE_TOOLCHAIN_FILE=site.cmake
}

test_a_setting_that_the_project_s_variable_hides_is_named() {
  gated_project 'set(GPU_TARGETS gfx90a gfx942)'
  gives "gfx90a;gfx942" -DGPU_TARGETS=gfx942 -DROCMPROBE_STRICT=ON
  fails configure -DGPU_TARGETS=gfx908
  expect_has "$err" "the cache's GPU_TARGETS asks for gfx908, which is not built"
}

test_a_setting_that_is_given_now_replaces_those_that_are_remembered() {
  gated_project
  GPU_TARGETS=gfx90a PYTORCH_ROCM_ARCH=gfx1100 gives gfx90a
  # The build tool still has the variable that the image sets.
  PYTORCH_ROCM_ARCH=gfx1100 regenerate
  expect_eq gfx90a "$(< result)"
  PYTORCH_ROCM_ARCH=gfx1100 gives gfx1100
  gives gfx1100 -DROCMPROBE_STRICT=ON
  gives gfx908 -DAMDGPU_TARGETS=gfx908
  gives gfx908

  gated_project
  rm -r build
  cp -r machine/opt/rocm machine/opt/old
  echo 6.4.3 > machine/opt/old/.info/version
  sed -i 's/MAJOR 7/MAJOR 6/' machine/opt/old/include/hip/hip_version.h
  ROCM_PATH=/opt/old gives gfx942
  HIP_PATH=/opt/rocm gives "gfx942;gfx950"
  gives "gfx942;gfx950"
}

test_any_text_is_remembered() {
  gated_project '' 'file(WRITE root "${ROCmProbe_ROCM_ROOT}")'
  for name in $'two\nlines' 'space ' '%41' "quote'"; do
    cp -r machine/opt/rocm "machine/opt/$name"
    ROCM_PATH="/opt/$name" GPU_TARGETS=$'\'gfx90a\r\ngfx1030\'' gives "gfx90a;gfx1030"
    gives "gfx90a;gfx1030"
    expect_eq "/opt/$name" "$(< root)"
  done
}

test_a_toolchain_file_that_the_gate_cannot_have_seen_is_named() {
  fake_machine 7.0.2 7.0.51831
  printf '%s\n' 'cmake_minimum_required(VERSION 3.21)' 'find_package(ROCmProbe REQUIRED)' \
    'rocmprobe_targets(DEFAULT gfx90a)' 'project(p NONE)' 'file(WRITE result "${GPU_TARGETS}")' > CMakeLists.txt
  echo 'set(GPU_TARGETS gfx950 CACHE STRING "this cluster")' > site.cmake
  for _ in 1 2; do
    gives gfx90a -DCMAKE_TOOLCHAIN_FILE=site.cmake
    expect_has "$err" "comes before project()" "it has not seen set(GPU_TARGETS gfx950"
  done
}

test_one_configure_keeps_its_install() {
  gated_project
  put new/.info/version 7.2.4
  put new/share/hip/version 'HIP_VERSION_MAJOR=7\nHIP_VERSION_MINOR=2\n'
  cmake_project NONE << 'END'
find_package(ROCmProbe REQUIRED)
list(APPEND CMAKE_PREFIX_PATH ${MORE})
find_package(ROCmProbe REQUIRED)
rocmprobe_check(HIP 7.0)
file(WRITE result "${ROCmProbe_ROCM_ROOT}")
set(ROCM_PATH /new CACHE PATH "")
set(hip_DIR /new/share/hip CACHE PATH "")
END
  for _ in 1 2; do gives /opt/rocm -DROCMPROBE_STRICT=ON; done
  gives /opt/rocm -DROCMPROBE_STRICT=OFF -DMORE=/new
  expect_has "$err" "found /opt/rocm, but now the settings lead to /new; /opt/rocm is used here"
}

test_the_runtime_is_loaded_once() {
  mkdir -p r/.info r/lib
  echo 7.0.2 > r/.info/version
  cat > runtime.c << END
#include <stdio.h>
__attribute__((constructor)) static void count(void) { FILE* log = fopen("$PWD/loads", "a"); fputs("load\\n", log); fclose(log); }
END
  cc -shared -fPIC runtime.c -o r/lib/libamdhip64.so.7.0.51831
  cmake_project NONE << 'END'
find_package(ROCmProbe REQUIRED)
find_package(ROCmProbe COMPONENTS ROCm)
rocmprobe_targets(DEFAULT gfx942 OPTIONAL native)
rocmprobe_check(DEVICE gfx942 RESULT has_it)
END
  ROCM_PATH=$PWD/r ROCMPROBE_DEVICES_FROM=hip fails configure
  expect_has "$err" "the HIP runtime gives no version" "CMakeLists.txt:6 (rocmprobe_check)"
  expect_eq load "$(< loads)"
}

test_an_upgrade_makes_the_build_configure_again() {
  gated_project
  # Each way of upgrading, on an install that /opt/rocm links to.
  for way in in_place with_old_times by_the_link; do
    fake_machine 6.4.3 6.4.43484
    mv machine/opt/rocm machine/opt/first
    find machine -exec touch -d '-2 hours' {} +
    ln -s first machine/opt/rocm
    gives gfx942
    find build -exec touch -d '-1 hour' {} +
    touch -d '-2 hours' CMakeLists.txt
    succeeds cmake --build build
    header=machine/opt/first/include/hip/hip_version.h
    sed 's/MAJOR 6/MAJOR 7/' $header > new.h
    case $way in
      in_place) cat new.h > $header ;;
      with_old_times) touch -d '-1 year' new.h && mv new.h $header ;;
      by_the_link)
        cp -r machine/opt/{first,second}
        cp new.h "${header/first/second}"
        ln -sfn second machine/opt/rocm
        ;;
    esac
    succeeds cmake --build build
    expect_eq "gfx942;gfx950" "$(< result)"
  done
}

# The entries are those that release 1.0 leaves.
test_a_build_tree_of_release_1_0_keeps_its_targets_and_settings() {
  gated_project
  mv machine/opt/rocm "machine/opt/100%41 mine"
  put other/share/hip/version 'HIP_VERSION_MAJOR=6\nHIP_VERSION_MINOR=4\n'
  old_tree() {
    rm -rf build
    mkdir -p "build/CMakeFiles/$(cmake --version | sed -n '1s/.* //p')/CompilerIdHIP"
    printf "//The GPU architectures to build; empty for the project's choice\n%s:STRING=\n\n" \
      GPU_TARGETS AMDGPU_TARGETS GPU_BUILD_TARGETS > build/CMakeCache.txt
    printf '%b\n\n' "ROCmProbe_ENV_CMAKE_PREFIX_PATH:STRING=/opt/100%41 mine" \
      "//The directory containing a CMake configuration file for hip.\nhip_DIR:PATH=/other/share/hip" "$@" \
      >> build/CMakeCache.txt
  }
  old_tree "ROCmProbe_ENV_PYTORCH_ROCM_ARCH:STRING=gfx950;gfx1201"
  for _ in 1 2; do gives "gfx950;gfx1201"; done
  old_tree "//HIP architectures\nCMAKE_HIP_ARCHITECTURES:STRING=gfx1030"
  for _ in 1 2; do gives gfx1030; done
  old_tree "//HIP architectures\nCMAKE_HIP_ARCHITECTURES:STRING=gfx906" \
    "//What CMake wrote\nROCmProbe_GUESS_CMAKE_HIP_ARCHITECTURES:INTERNAL=gfx906"
  for _ in 1 2; do gives "gfx942;gfx950"; done
  expect_has "$out" "gfx906 is CMake's own guess"
}

run_test "$@"
