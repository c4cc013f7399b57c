#!/usr/bin/env bash
# Every way to get at the package, but for the plain install that the other tests use.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# The installed copy must not be the one that is found.
hide_the_install() {
  PATH=${PATH/"$ROCMPROBE_PREFIX/bin:"/}
}

expect_the_example_builds() {
  need_hip
  succeeds configure -S "${EXAMPLE:-$ROCMPROBE_SOURCE/examples/kernels}" -DGPU_TARGETS=gfx90a "$@"
  succeeds cmake --build build
  expect_eq gfx90a "$(archs_in build/libkernels.so)"
}

test_an_install_that_was_moved_to_a_path_with_spaces() {
  hide_the_install
  cp -r "$ROCMPROBE_PREFIX" "moved to here"
  expect_the_example_builds -DCMAKE_PREFIX_PATH="$PWD/moved to here"
  grep -q "^ROCmProbe_DIR:PATH=$PWD/moved to here/" build/CMakeCache.txt
  rm -r "moved to here/libexec"
  fails cmake build
  expect_has "$err" "rocmprobe-cmake is missing" "fix: install rocmprobe again"
}

test_fetchcontent_from_a_git_url() {
  need_program git
  hide_the_install
  repository_of_source repository
  cp -r "$ROCMPROBE_SOURCE/examples/kernels" example
  sed -i "s|^find_package|include(FetchContent)\\
FetchContent_Declare(rocmprobe GIT_REPOSITORY file://$PWD/repository GIT_TAG main)\\
FetchContent_MakeAvailable(rocmprobe)\\n&|" example/CMakeLists.txt
  EXAMPLE=example expect_the_example_builds
  compgen -G 'build/CMakeFiles/rocmprobe-helper/*/rocmprobe-cmake'
  succeeds cmake build
  expect_lacks "$out" "building its helper"
}

test_vendored_in_a_cross_build_it_adds_nothing_to_the_parent() {
  hide_the_install
  fake_machine 7.0.2 7.0.51831
  ln -s "$ROCMPROBE_SOURCE" "vendored [copy]"
  cat > cross.cmake << 'END'
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER /bin/false)
set(CMAKE_CXX_FLAGS --no-such-flag)
set(CMAKE_FIND_ROOT_PATH /absent)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
END
  cmake_project NONE << 'END'
enable_testing()
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM ONLY)
add_subdirectory("vendored [copy]" vendored)
get_property(targets DIRECTORY "vendored [copy]" PROPERTY BUILDSYSTEM_TARGETS)
get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
find_package(ROCmProbe ${HOW})
file(WRITE result "${ROCmProbe_ROCM_VERSION}|${targets}|${languages}|${CMAKE_BUILD_TYPE}")
END
  succeeds configure -DCMAKE_TOOLCHAIN_FILE=cross.cmake -DROCMPROBE_HOST_CXX=/bin/false
  expect_has "$err" "/bin/false could not build the helper" "fix: set ROCMPROBE_HOST_CXX"
  # Scripts can use the checkout too. These share the build tree's helper, and all start at once.
  echo 'find_package(ROCmProbe REQUIRED)' > build/script.cmake
  local others=()
  for other in 1 2 3; do
    env -C build cmake -DROCmProbe_DIR="$ROCMPROBE_SOURCE/cmake" -P script.cmake > $other.log &
    others+=($!)
  done
  CXX=hipcc CXXFLAGS=--no-such-flag succeeds configure -DROCMPROBE_HOST_CXX= -DHOW=REQUIRED
  for other in "${others[@]}"; do wait "$other"; done
  expect_eq 1 "$(cat ./*.log - <<< "$out" | grep -c "building its helper")"
  expect_eq 3 "$(cat ./*.log | grep -c "ROCm 7.0.2")"
  expect_eq "7.0.2||NONE|" "$(< result)"
  expect_has "$(ctest --test-dir build -N)" "Total Tests: 0"
  succeeds cmake --install build --prefix installed
  [[ ! -e installed ]]
}

test_the_cpack_packages() {
  need_program dpkg-shlibdeps
  hide_the_install
  succeeds cpack --config "$ROCMPROBE_BUILD/CPackConfig.cmake" -B packages
  mkdir from-tgz
  tar -xf packages/rocmprobe-*.tar.gz -C from-tgz --strip-components=1
  dpkg-deb -x packages/rocmprobe_*.deb from-deb
  expect_has "$(dpkg-deb -f packages/rocmprobe_*.deb Depends)" libc6
  for prefix in from-tgz from-deb/usr; do
    rm -rf build
    succeeds $prefix/bin/rocmprobe --version
    expect_the_example_builds -DCMAKE_PREFIX_PATH="$PWD/$prefix"
  done
}

run_test "$@"
