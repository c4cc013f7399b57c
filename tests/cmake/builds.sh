#!/usr/bin/env bash
# What each target is compiled for, against its gate. These only configure, on real HIP.
# shellcheck source=tests/lib.sh disable=SC2016
source "$(dirname "$0")/../lib.sh"

sources() {
  need_hip
  touch k.hip k.cu k.cpp host.cpp
}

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

test_the_hip_language_is_judged_by_property_flags_and_options() {
  sources
  mkdir sub again
  printf '%s\n' 'cmake_path(GET CMAKE_CURRENT_BINARY_DIR FILENAME name)' 'add_library(in_${name} ../k.hip)' \
    'if(name STREQUAL second)' 'set_property(TARGET in_second PROPERTY HIP_ARCHITECTURES gfx909)' 'endif()' \
    > again/CMakeLists.txt
  echo $'set(CMAKE_HIP_ARCHITECTURES gfx906)\nadd_library(in_sub ../k.hip)\nadd_library(twin ../k.hip)' > sub/CMakeLists.txt
  cmake_project CXX << 'END'
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a:xnack- gfx1030)
enable_language(HIP)
add_subdirectory(sub)
foreach(name fine_plain fine_off fine_filtered fine_expected fine_other_config fine_private less off passed_on one_source
        taken_away undecided late)
  add_library(${name} k.hip host.cpp)
endforeach()
add_library(fine_host host.cpp)
set_target_properties(fine_host less fine_expected PROPERTIES HIP_ARCHITECTURES gfx1030)
rocmprobe_verify(fine_expected EXPECT gfx1030)
set_target_properties(fine_off off PROPERTIES HIP_ARCHITECTURES OFF)
target_compile_options(fine_off PRIVATE "$<$<COMPILE_LANGUAGE:HIP>:${ROCmProbe_TARGET_FLAGS}>")
target_compile_options(fine_off PRIVATE "SHELL:--offload-arch=gfx1030 --offload-arch=gfx90a:xnack-")
rocmprobe_filter(wide WAVE 64)
set_property(TARGET fine_filtered PROPERTY HIP_ARCHITECTURES ${wide})
target_compile_options(fine_other_config PRIVATE $<$<CONFIG:Debug>:--offload-arch=gfx900>)

add_library(flags INTERFACE)
add_library(my::flags ALIAS flags)
target_compile_options(flags INTERFACE $<$<AND:$<CONFIG:release>,$<NOT:$<BOOL:OFF>>>:--offload-arch=gfx908>)
target_link_libraries(passed_on PRIVATE $<BUILD_INTERFACE:my::flags>)
target_link_libraries(fine_private PRIVATE passed_on)
target_sources(one_source PRIVATE k.cu)
set_source_files_properties(k.cu PROPERTIES LANGUAGE HIP COMPILE_OPTIONS --offload-arch=gfx900)
target_compile_options(taken_away PRIVATE --no-offload-arch=gfx90a:xnack- --offload-arch=gfx90a)
target_compile_options(undecided PRIVATE $<$<TARGET_EXISTS:flags>:--offload-arch=gfx902>)
target_compile_options(fine_plain PRIVATE $<$<BOOL:$<TARGET_PROPERTY:MINE>>:--offload-arch=gfx902>
                       $<$<VERSION_LESS:$<HIP_COMPILER_VERSION>,10>:--offload-arch=gfx902>)
add_library(borrowed $<TARGET_PROPERTY:less,SOURCES>)
target_compile_options(borrowed PRIVATE $<TARGET_PROPERTY:flags,INTERFACE_COMPILE_OPTIONS>)
add_subdirectory(again first)
add_subdirectory(again second)
cmake_language(DEFER CALL set_property TARGET late PROPERTY HIP_ARCHITECTURES gfx90c)
END
  succeeds generate -DCMAKE_BUILD_TYPE=Release
  expect_has "$(our_findings)" \
    "of in_sub and twin lacks gfx90a:xnack- and gfx1030, which rocmprobe_targets() chose, and has gfx906" \
    "from: CMAKE_HIP_ARCHITECTURES in $PWD/sub/CMakeLists.txt" \
    "of less lacks gfx90a:xnack-," "from: the HIP_ARCHITECTURES property" "of off is left to the compiler's default" \
    "of passed_on has gfx908" "of borrowed has gfx908" "of in_second lacks" "the options of flags" "of one_source has gfx900" "k.cu's compile options" \
    "of taken_away lacks gfx90a:xnack-, which rocmprobe_targets() chose, and has gfx90a," "of undecided has gfx902" \
    "of late lacks"
  expect_lacks "$(our_findings)" fine_
  GITHUB_ACTIONS=true fails generate -DROCMPROBE_STRICT=ON -DCMAKE_HIP_FLAGS=--offload-arch=gfx904
  expect_has "$err" "::warning title=rocmprobe build-differs::the GPU code of fine_plain" "from: CMAKE_HIP_FLAGS" \
    "strict mode is on"
}

test_hip_device_is_read_in_whichever_directory_imports_it() {
  sources
  mkdir sub
  cat > sub/CMakeLists.txt << 'END'
set(GPU_TARGETS gfx906)
set(GPU_BUILD_TARGETS gfx906)
find_package(hip REQUIRED CONFIG)
add_library(roc::prim INTERFACE IMPORTED)
target_link_libraries(roc::prim INTERFACE hip::device)
add_library(indirect ../k.cpp)
target_link_libraries(indirect PRIVATE roc::prim)
END
  cmake_project CXX << 'END'
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a gfx1030)
add_subdirectory(sub)
find_package(hip REQUIRED CONFIG)
foreach(name whole narrowed)
  add_library(${name} k.cpp)
  target_link_libraries(${name} PRIVATE hip::device)
endforeach()
rocmprobe_filter(wide WAVE 64 TARGETS narrowed)
add_library(by_hipcc k.cpp)
add_library(host_only host.cpp)
target_compile_options(host_only PRIVATE -xc++)
END
  CXX=hipcc succeeds generate
  expect_has "$(our_findings)" "of indirect lacks gfx90a and gfx1030" "has gfx906" "from: the options of hip::device"
  expect_lacks "$(our_findings)" whole narrowed by_hipcc host_only
  expect_eq "gfx90a gfx1030|gfx90a|gfx90a gfx1030|" \
    "$(compiled_for whole)|$(compiled_for narrowed)|$(compiled_for by_hipcc)|$(compiled_for host_only)"
}

test_a_parent_s_hip_device_stops_only_a_target_that_links_it() {
  sources
  mkdir child
  cat > child/CMakeLists.txt << 'END'
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(LIST gfx90a)
add_library(k ../k.cpp)
target_link_libraries(k PRIVATE ${LINKED})
if(NARROW)
  rocmprobe_filter(all TARGETS k)
endif()
END
  cmake_project CXX <<< $'set(GPU_TARGETS gfx90a gfx1030 CACHE STRING "")\nfind_package(hip REQUIRED)\nadd_subdirectory(child)'
  CXX=hipcc succeeds generate -DLINKED=hip::host
  fails generate -DLINKED=hip::device
  expect_has "$err" "has already set hip::device to build gfx90a and gfx1030, and not gfx90a, for k"
  succeeds generate -DNARROW=ON
  expect_eq gfx90a "$(compiled_for k)"
}

test_the_cxx_compiler_is_asked_where_it_builds_the_gpu_code() {
  sources
  need_debian_12_hip
  # hip-config looks for clang's own files beside the compiler.
  mkdir bin
  ln -s /usr/lib/llvm-15/lib lib
  for compiler in bin/old-clang++ bin/old-hipcc; do
    printf '#!/bin/bash\n[[ $* != *print-supported-cpus* ]] || { echo gfx90a; exit; }\nexec %s "$@"\n' \
      "$([[ $compiler == *hipcc ]] && echo hipcc || echo clang++-15)" > $compiler
    chmod +x $compiler
  done
  cmake_project CXX << 'END'
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a OPTIONAL gfx1030)
find_package(hip REQUIRED CONFIG)
add_library(k k.cpp)
target_link_libraries(k PRIVATE ${LINKED})
END
  CXX=$PWD/bin/old-clang++ succeeds generate -DLINKED=hip::host
  expect_eq "" "$(our_findings)"
  succeeds generate -DLINKED=hip::device
  expect_has "$err" "gfx1030 is not built: the C++ compiler builds this GPU code" old-clang++
  expect_eq gfx90a "$(compiled_for k)"
  fails generate -DGPU_TARGETS=gfx1030
  expect_has "$err" "gfx1030 cannot be built: the C++ compiler"
  rm -r build
  CXX=$PWD/bin/old-hipcc succeeds generate -DLINKED=hip::device
  expect_has "$out" "building for gfx90a (default)"
  expect_has "$err" "gfx1030 is not built" old-hipcc
}

test_find_hip_gets_the_gate_s_targets_unless_it_is_given_others() {
  sources
  cmake_project CXX << 'END'
cmake_policy(SET CMP0126 OLD)
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a gfx1030)
list(APPEND CMAKE_MODULE_PATH ${hip_DIR})
find_package(HIP MODULE REQUIRED)
set(HIP_HIPCC_FLAGS -O2)
hip_add_library(plain STATIC k.cu)
hip_add_library(narrowed STATIC k.cu)
rocmprobe_filter(wide WAVE 64 TARGETS narrowed)
hip_add_library(other STATIC k.cu HIPCC_OPTIONS --offload-arch=gfx906)
END
  for _ in 1 2; do
    succeeds generate
    expect_has "$(our_findings)" "of other lacks gfx90a and gfx1030" "has gfx906" HIPCC_OPTIONS
    expect_lacks "$(our_findings)" plain narrowed
    expect_eq "gfx90a gfx1030 gfx90a" "$(cat build/CMakeFiles/{plain,narrowed}.dir/*.o.cmake | grep -oE 'gfx\w+' | xargs)"
  done
}

test_a_target_that_no_gate_covers_must_name_its_architectures() {
  sources
  mkdir gated
  cat > gated/CMakeLists.txt << 'END'
rocmprobe_targets(DEFAULT gfx90a)
foreach(name CMAKE_HIP_COMPILER CMAKE_HIP_FLAGS CMAKE_HIP_COMPILER_ROCM_ROOT)
  set(${name} "${${name}}" PARENT_SCOPE)
endforeach()
END
  cmake_project NONE << 'END'
find_package(ROCmProbe REQUIRED)
add_subdirectory(gated)
enable_language(HIP)
add_library(guessed k.hip)
add_library(named k.hip)
set_property(TARGET named PROPERTY HIP_ARCHITECTURES gfx1030)
END
  for _ in 1 2; do
    succeeds generate
    expect_has "$out" "building for gfx90a (default)"
    expect_has "$(our_findings)" "no rocmprobe_targets() covers guessed, whose GPU code is left to the compiler's default"
  done
  succeeds generate -DCMAKE_HIP_ARCHITECTURES=gfx908
  expect_eq "" "$(our_findings)"
}

test_each_target_follows_the_gate_before_it() {
  sources
  cmake_project NONE << 'END'
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a gfx1030)
enable_language(HIP)
add_library(first k.hip)
function(in_a_function)
  rocmprobe_targets(SUPPORTED gfx1030)
  add_library(inside k.hip)
endfunction()
in_a_function()
add_library(outside k.hip)
rocmprobe_targets(SUPPORTED gfx90a)
add_library(second k.hip)
add_library(stale k.hip)
set_property(TARGET stale PROPERTY HIP_ARCHITECTURES gfx90a gfx1030)
END
  succeeds generate
  expect_has "$(our_findings)" "gfx1030 is not built: this project supports only gfx90a" "of stale has gfx1030"
  expect_lacks "$(our_findings)" first inside outside second
  expect_eq "gfx90a gfx1030|gfx1030|gfx90a" "$(compiled_for outside)|$(compiled_for inside)|$(compiled_for second)"
}

test_with_relocatable_code_the_link_is_judged_too() {
  sources
  cmake_project CXX << 'END'
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a gfx1030)
enable_language(HIP)
add_library(objects OBJECT k.hip)
target_compile_options(objects PRIVATE -fgpu-rdc)
target_link_options(objects INTERFACE -fgpu-rdc --hip-link)
foreach(name fine_link less by_cxx)
  add_executable(${name} host.cpp)
  target_link_libraries(${name} PRIVATE objects)
endforeach()
set_property(TARGET less PROPERTY HIP_ARCHITECTURES gfx90a)
set_property(TARGET by_cxx PROPERTY LINKER_LANGUAGE CXX)
add_library(of_objects SHARED $<TARGET_OBJECTS:objects>)
target_link_options(of_objects PRIVATE -fgpu-rdc --offload-arch=gfx906)
add_library(plain OBJECT k.hip)
add_executable(fine_whole host.cpp $<TARGET_OBJECTS:plain>)
set_property(TARGET fine_whole PROPERTY HIP_ARCHITECTURES gfx90a)
END
  succeeds generate
  expect_has "$(our_findings)" "of less lacks gfx1030" "its link with -fgpu-rdc" \
    "of by_cxx is left to the compiler's default" "of of_objects has gfx906"
  expect_lacks "$(our_findings)" fine_ "of objects"
}

test_hipcc_is_given_the_targets_where_only_the_link_has_them() {
  sources
  cmake_project CXX << 'END'
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a)
find_package(hip REQUIRED CONFIG)
add_library(kernels STATIC k.cpp)
target_link_libraries(kernels PRIVATE hip::device)
target_link_options(kernels INTERFACE -fgpu-rdc)
add_executable(program host.cpp)
target_link_libraries(program PRIVATE kernels)
END
  CXX=hipcc succeeds generate -DROCMPROBE_STRICT=ON
  expect_eq gfx90a "$(compiled_for program)"
}

test_options_are_followed_through_copies_and_direct_links() {
  sources
  cmake_project CXX << 'END'
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a)
enable_language(HIP)
find_package(hip REQUIRED CONFIG)
set(options $<TARGET_PROPERTY:hip::device,INTERFACE_COMPILE_OPTIONS>)
add_library(fine_copy OBJECT k.cpp)
target_compile_options(fine_copy PRIVATE ${options})
add_library(copy INTERFACE)
target_compile_options(copy INTERFACE ${options})
add_library(fine_linked OBJECT k.cpp)
target_link_libraries(fine_linked PRIVATE copy)

add_library(flags INTERFACE)
target_compile_options(flags INTERFACE --offload-arch=gfx906)
add_library(middle INTERFACE)
set_property(TARGET middle PROPERTY INTERFACE_LINK_LIBRARIES_DIRECT flags)
add_library(direct k.hip)
target_link_libraries(direct PRIVATE middle)

add_custom_command(OUTPUT made.c COMMAND ${CMAKE_COMMAND} -E touch made.c)
set_source_files_properties(${CMAKE_BINARY_DIR}/made.c PROPERTIES LANGUAGE HIP)
add_library(made ${CMAKE_BINARY_DIR}/made.c)
set_property(TARGET made PROPERTY HIP_ARCHITECTURES gfx908)
END
  CXX=hipcc succeeds generate
  expect_has "$(our_findings)" "of direct has gfx906" "of made lacks gfx90a"
  expect_lacks "$(our_findings)" fine_
  expect_eq "gfx90a|gfx90a" "$(compiled_for fine_copy)|$(compiled_for fine_linked)"
}

test_hipcc_is_known_behind_a_launcher_or_a_wrapper() {
  sources
  printf '#!/bin/sh\nexec hipcc "$@"\n' > wrapper
  chmod +x wrapper
  cmake_project CXX <<< $'find_package(ROCmProbe REQUIRED)\nrocmprobe_targets(DEFAULT gfx90a)\nadd_library(k k.cpp)'
  for compiler in "/usr/bin/env hipcc" "$PWD/wrapper"; do
    rm -rf build
    CXX=$compiler succeeds generate -DROCMPROBE_STRICT=ON
    expect_eq gfx90a "$(compiled_for k)"
  done
}

test_a_generated_source_is_still_found() {
  sources
  cmake_project CXX << 'END'
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a)
include(library.cmake)
add_subdirectory(sub)
END
  mkdir sub
  echo 'include(../library.cmake)' > sub/CMakeLists.txt
  cat > library.cmake << 'END'
string(MD5 name ${CMAKE_CURRENT_SOURCE_DIR})
add_library(${name} made.cpp in_tree.cpp $<$<BOOL:ON>:${CMAKE_SOURCE_DIR}/host.cpp>)
add_custom_command(OUTPUT made.cpp COMMAND ${CMAKE_COMMAND} -E touch made.cpp)
file(GENERATE OUTPUT ${CMAKE_CURRENT_SOURCE_DIR}/in_tree.cpp CONTENT "")
END
  succeeds configure
  succeeds cmake --build build
}

run_test "$@"
