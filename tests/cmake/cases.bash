# shellcheck shell=bash
# What the scripts of this folder share. A case is a project in projects/, which writes its results to its build folder.
# shellcheck source=tests/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

cases_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)

# copy_project NAME: into the working folder, where a test may change it, and over any project that is there.
copy_project() {
  cp -r "$cases_dir/projects/$1/." .
}

# on_rocm_7 NAME: the same, with no build tree yet, on a machine that has ROCm 7.0.2 and no GPU.
on_rocm_7() {
  fake_machine 7.0.2 7.0.51831
  rm -rf build
  copy_project "$1"
}

# on_real_hip NAME: the same, on this machine.
on_real_hip() {
  need_hip
  rm -rf build
  copy_project "$1"
}

expect_result() {
  expect_eq "$1" "$(< build/result)"
}

# gives RESULT [CMAKE ARGS...]
gives() {
  succeeds configure "${@:2}"
  expect_result "$1"
}

# Has the build tool run CMake again.
regenerate() {
  rm build/result
  touch -c -d '-1 hour' build/Makefile build/build.ninja build/CMakeFiles/cmake.check_cache
  succeeds cmake --build build
}

# The installed copy must not be the one that is found.
hide_the_install() {
  PATH=${PATH/"$ROCMPROBE_PREFIX/bin:"/}
}

# Writes ./hip-toolchain.cmake, for a project that enables HIP with no gate before it.
write_hip_toolchain() {
  succeeds cmake -S "$cases_dir/projects/hip_toolchain" -B toolchain -DOUT="$PWD/hip-toolchain.cmake"
}
