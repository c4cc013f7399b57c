#!/usr/bin/env bash
# What find_package and rocmprobe_targets add to a configure, and what the watch does, with this machine's real HIP.
# shellcheck source=bench/measure.bash
source "$(dirname "$0")/measure.bash"

# report TITLE AT_MOST_MS
report() {
  require_time "$1" "$(jq -n "${medians[0]} - ${medians[1]}")" "$2"
}

# added TITLE RUNS AT_MOST_MS [CMAKE ARGS]
added() {
  time_commands "$2" --prepare "rm -rf build" "cmake -B build -DGATE=ON ${4-}" "cmake -B build"
  report "$1" "$3"
}

# watched TARGETS AT_MOST_MS
watched() {
  local arguments=(-G Ninja -DCMAKE_CXX_COMPILER=clang++-15 -DCOUNT="$1")
  succeeds cmake -B unwatched "${arguments[@]}"
  succeeds cmake -B watched "${arguments[@]}" -DROCMPROBE_EXPECT=gfx90a,gfx1030 \
    -DCMAKE_PROJECT_INCLUDE="$ROCMPROBE_PREFIX/share/cmake/rocmprobe/ROCmProbeWatch.cmake"
  expect_has "$out" "($1 targets)"
  time_commands 10 "cmake watched" "cmake unwatched"
  report "added by the watch, with $1 HIP targets" "$2"
}

test_bench() {
  cmake_project NONE << 'END'
if(GATE)
  find_package(ROCmProbe REQUIRED)
  rocmprobe_targets(DEFAULT gfx90a OPTIONAL gfx942 gfx950)
endif()
END
  added "added to a configure" 10 300
  added "added to a vendored first configure" 3 10000 "-DROCmProbe_DIR=$ROCMPROBE_SOURCE/cmake"

  touch k.cpp
  cmake_project CXX << 'END'
foreach(number RANGE 1 ${COUNT})
  add_library(k${number} SHARED k.cpp)
  target_compile_options(k${number} PRIVATE -xhip --offload-arch=gfx90a --offload-arch=gfx1030)
endforeach()
END
  watched 100 300
  watched 1000 1500

  # Without the gate, the project names the toolchain that the gate would have chosen.
  touch k.hip host.cpp
  cmake_project CXX << 'END'
if(GATE)
  find_package(ROCmProbe REQUIRED)
  rocmprobe_targets(DEFAULT gfx90a gfx1030)
  file(CONFIGURE OUTPUT ${CMAKE_SOURCE_DIR}/toolchain.cmake CONTENT [[
    set(CMAKE_HIP_COMPILER "${CMAKE_HIP_COMPILER}")
    set(CMAKE_HIP_FLAGS "${CMAKE_HIP_FLAGS}")
    set(CMAKE_HIP_COMPILER_ROCM_ROOT "${CMAKE_HIP_COMPILER_ROCM_ROOT}")
    set(CMAKE_HIP_ARCHITECTURES ${CMAKE_HIP_ARCHITECTURES})]])
else()
  include(toolchain.cmake)
endif()
enable_language(HIP)
add_library(common INTERFACE)
target_compile_options(common INTERFACE $<$<COMPILE_LANGUAGE:HIP>:-O2>)
foreach(number RANGE 1 1000)
  add_library(k${number} SHARED k.hip host.cpp)
  target_link_libraries(k${number} PRIVATE common)
  if(VERIFY)
    rocmprobe_verify(k${number})
  endif()
endforeach()
END
  succeeds cmake -G Ninja -B gated -DGATE=ON -DROCMPROBE_STRICT=ON
  succeeds cmake -G Ninja -B verified -DGATE=ON -DVERIFY=ON
  succeeds cmake -G Ninja -B plain
  time_commands 10 "cmake gated" "cmake plain"
  report "added with 1,000 HIP targets" 1500
  time_commands 10 "cmake verified" "cmake plain"
  report "the same, with each one verified" 3000
}

run_test "$@"
