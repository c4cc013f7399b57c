#!/usr/bin/env bash
# Inside other people's builds.
# shellcheck source=tests/lib.sh disable=SC2016
source "$(dirname "$0")/../lib.sh"

# live_install FOLDER ROCM: an install of this machine, with no compiler.
live_install() {
  mkdir -p "$1"/{.info,bin,share/hip,lib/cmake/hip}
  echo "$2" > "$1/.info/version"
  printf 'HIP_VERSION_MAJOR=7\nHIP_VERSION_MINOR=0\n' > "$1/share/hip/version"
  touch "$1/lib/cmake/hip/hip-config.cmake"
}

test_the_order_of_cmake_s_own_settings_in_the_search() {
  local settings=() expected=() number=10
  cmake_project NONE <<< $'find_package(ROCmProbe REQUIRED)\nfile(WRITE result "${ROCmProbe_ROCM_VERSION}")'
  for setting in hip_DIR=@/lib/cmake/hip hip_ROOT=@ HIP_ROOT_DIR=@ CMAKE_HIP_COMPILER_ROCM_ROOT=@ CMAKE_PREFIX_PATH=@ \
    CMAKE_HIP_COMPILER=@/bin/tool CMAKE_CXX_COMPILER=@/bin/tool Python_EXECUTABLE=@/bin/tool Python3_EXECUTABLE=@/bin/tool; do
    number=$((number + 1))
    mkdir -p $number/bin
    touch $number/bin/tool
    live_install "$number$([[ $setting != Python* ]] || echo /lib/python3.12/site-packages/_rocm_sdk_core)" 7.$number.0
    settings+=("-D${setting/@/$PWD/$number}")
    expected+=("7.$number.0")
  done
  for first in "${!settings[@]}"; do
    rm -rf build
    succeeds cmake -B build "${settings[@]:first}"
    expect_eq "${expected[first]}" "$(< result)"
  done
}

test_a_cxx_compiler_in_usr_chooses_no_install() {
  fake_machine 7.0.2 7.0.51831
  put usr/share/hip/version 'HIP_VERSION_MAJOR=5\nHIP_VERSION_MINOR=2\n'
  put_program usr/bin/c++
  cmake_project NONE <<< 'find_package(ROCmProbe REQUIRED)'
  succeeds cmake -B build -DCMAKE_CXX_COMPILER=/usr/bin/c++
  expect_has "$out" "in /opt/rocm"
}

test_the_user_s_prefixes_come_before_the_install() {
  live_install r 7.0.2
  for place in r given inherited; do
    for package in a b c; do
      [[ $place$package != givenb && $place$package != givenc && $place$package != inheritedc ]] || continue
      mkdir -p $place/lib/cmake/$package
      echo "file(APPEND $PWD/result \"$place \")" > $place/lib/cmake/$package/$package-config.cmake
    done
  done
  cmake_project NONE << 'END'
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a)
foreach(package a b c)
  find_package(${package} REQUIRED)
endforeach()
END
  ROCM_PATH=$PWD/r CMAKE_PREFIX_PATH=/absent:$PWD/inherited succeeds configure -DCMAKE_PREFIX_PATH="$PWD/given"
  expect_eq "given inherited r " "$(< result)"
}

test_a_place_is_read_as_cmake_reads_it() {
  live_install r 7.0.2
  mkdir -p r/lib/cmake/hip elsewhere
  ln -s r/lib/cmake packages
  cmake_project NONE <<< 'find_package(ROCmProbe REQUIRED)'
  local setting
  for setting in {CMAKE_PREFIX_PATH,hip_ROOT}={\~/r,r,"$PWD/absent/../r"} hip_DIR=\~/r/lib/cmake/hip \
    CMAKE_PREFIX_PATH={"/absent;;r","$PWD/packages"}; do
    rm -rf build
    succeeds env -C elsewhere HOME="$PWD" cmake -S .. -B ../build "-D$setting"
    expect_has "$setting: $out" "ROCm 7.0.2"
  done
}

test_a_prefix_path_may_be_longer_than_a_command_line() {
  live_install r 7.0.2
  cmake_project NONE << 'END'
string(REPEAT /padding 100 padding)
foreach(number RANGE 3000)
  list(APPEND CMAKE_PREFIX_PATH ${padding}/${number})
endforeach()
list(APPEND CMAKE_PREFIX_PATH ${CMAKE_SOURCE_DIR}/r)
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx950)
enable_testing()
rocmprobe_add_test(NAME gpu COMMAND true DEVICE gfx803)
END
  succeeds configure -DROCmProbe_DIR="$ROCMPROBE_PREFIX/share/cmake/rocmprobe"
  expect_has "$out" "ROCm 7.0.2" "building for gfx950"
  succeeds ctest --test-dir build
  expect_eq gpu:Skipped "$(ctest_results <<< "$out")"
  expect_eq "" "$(find build -name '*.request')"
}

test_a_hip_package_of_another_install_is_named() {
  live_install r 7.0.2
  live_install other 7.0.1
  mkdir sub
  echo $'function(find)\nfind_package(hip REQUIRED CONFIG)\nendfunction()\nfind()' > sub/CMakeLists.txt
  echo 'add_library(hip::host INTERFACE IMPORTED)' | tee r/lib/cmake/hip/hip-config.cmake > other/lib/cmake/hip/hip-config.cmake
  install /bin/true r/bin/hipcc
  PATH=$PWD/r/bin:$PATH
  cmake_project NONE <<< $'find_package(ROCmProbe REQUIRED)\nrocmprobe_targets(DEFAULT gfx90a)\nadd_subdirectory(sub)'
  ROCM_PATH=$PWD/r succeeds configure -DROCMPROBE_STRICT=ON
  fails configure -Dhip_DIR="$PWD/other/lib/cmake/hip"
  expect_has "$err" "hip_DIR ($PWD/other/lib/cmake/hip) leads to ROCm 7.0.1"
  succeeds configure -DROCMPROBE_STRICT=OFF
  expect_has "$err" "the hip package in $PWD/other/lib/cmake/hip is not that of the probed install, $PWD/r"
}

test_a_host_that_is_not_linux_is_not_found_at_once() {
  cmake_project NONE << END
set(CMAKE_HOST_SYSTEM_NAME Windows)
set(ROCmProbe_DIR [[$ROCMPROBE_SOURCE/cmake]])
find_package(ROCmProbe \${HOW})
file(WRITE result "\${ROCmProbe_FOUND}")
END
  GITHUB_ACTIONS=true succeeds configure -DHOW=QUIET
  expect_eq "0|" "$(< result)|$err"
  fails configure -DHOW=REQUIRED
  expect_has "$err" "works only on Linux, and this host is Windows"
  [[ ! -e build/CMakeFiles/rocmprobe-helper ]]
}

test_under_quiet_only_the_absence_of_rocm_is_silent() {
  fake_machine - -
  cmake_project NONE <<< 'find_package(ROCmProbe QUIET)'
  export GITHUB_ACTIONS=true
  succeeds configure
  expect_eq "" "$err"
  for setting in ROCMPROBE_TIMEOUT=30s:usage ROCM_PATH=/absent:install-invalid; do
    rm -r build
    succeeds configure "-D${setting%:*}"
    expect_has "$err" "CMake Warning" "${setting%=*}" "::warning title=rocmprobe ${setting#*:}::"
    expect_lacks "$err" ::error
  done
  cp -r "$ROCMPROBE_PREFIX" broken
  rm -r broken/libexec build
  succeeds configure -DROCmProbe_DIR="$PWD/broken/share/cmake/rocmprobe"
  expect_has "$err" "CMake Warning" "rocmprobe-cmake is missing" "::warning title=rocmprobe system-error::"
}

test_another_platform_is_left_alone() {
  fake_machine - -
  echo 'int main(void) { return 0; }' > k.c
  cmake_project C << 'END'
find_package(ROCmProbe QUIET)
rocmprobe_targets(DEFAULT gfx942)
add_executable(k k.c)
rocmprobe_filter(ocp FP8 ocp TARGETS k)
rocmprobe_verify(k)
enable_testing()
rocmprobe_add_test(NAME plain COMMAND k DEVICE gfx942)
file(WRITE result "${CMAKE_HIP_ARCHITECTURES}|${GPU_TARGETS}|${ocp}")
END
  HIP_PLATFORM=nvidia succeeds configure -DCMAKE_HIP_ARCHITECTURES=80 -DROCMPROBE_STRICT=ON
  expect_eq "80||" "$(< result)"
  expect_has "$out" "the HIP platform is nvidia, so rocmprobe_targets() changes nothing" "so rocmprobe_verify() changes"
  succeeds cmake --build build
  expect_eq plain:Passed "$(ctest --test-dir build | ctest_results)"
  HIP_PLATFORM=nvidia fails configure -DCMAKE_HIP_PLATFORM=amd
  expect_has "$err" "'80' is not a GPU architecture"
}

test_all_off_drop_unsupported_and_the_user_s_floor() {
  fake_machine 6.4.3 6.4.43484
  cmake_project NONE << 'END'
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a OPTIONAL gfx942 MIN gfx950=rocm7.0 ${MORE})
file(WRITE result "${CMAKE_HIP_ARCHITECTURES}")
END
  while IFS='|' read -r archs more settings; do
    rm -rf build
    # shellcheck disable=SC2086
    succeeds configure "-DMORE=${more// /;}" $settings
    expect_eq "$archs" "$(< result)"
  done << 'END'
gfx90a;gfx942||-DGPU_TARGETS=all
gfx90a;gfx1100|SUPPORTED gfx90a gfx90a:xnack+ gfx950 gfx1100|-DCMAKE_HIP_ARCHITECTURES=ALL
gfx1030||-DCMAKE_HIP_ARCHITECTURES=OFF -DGPU_TARGETS=gfx1030
gfx942|SUPPORTED gfx90a gfx942 DROP_UNSUPPORTED|-DGPU_TARGETS=gfx900,gfx942
gfx950||-DGPU_TARGETS=gfx950 -DROCMPROBE_MIN=gfx950=hip6.4
END
  # Only the user's targets may be dropped so.
  fails configure -UGPU_TARGETS "-DMORE=SUPPORTED;gfx942;DROP_UNSUPPORTED"
  expect_has "$err" "gfx90a cannot be built"
}

test_torch_is_told_where_the_compiler_is() {
  need_hip
  cmake_project NONE << 'END'
find_package(ROCmProbe REQUIRED)
rocmprobe_export(PYTORCH)
find_package(ROCmProbe REQUIRED)
file(WRITE result "$ENV{HIP_CLANG_PATH}/clang++")
END
  succeeds configure -DROCMPROBE_STRICT=ON
  [[ $(< result) -ef $(rocmprobe get HIP_COMPILER_PATH) ]] || fail "$(< result) is another compiler"
  expect_lacks "$(< build/CMakeCache.txt)" ROCmProbe_ENV_HIP_CLANG_PATH
}

run_test "$@"
