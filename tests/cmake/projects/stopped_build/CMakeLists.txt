# A file of type KIND, linked from the ready-made k.o, whose build runs stop.sh between the link and the audit.
cmake_minimum_required(VERSION 3.21)
project(stopped_build C)

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx942 gfx950)
if(KIND STREQUAL "PROGRAM")
  add_executable(k k.o)
  target_link_options(k PRIVATE -nostdlib -static LINKER:--unresolved-symbols=ignore-all,--entry=0)
else()
  add_library(k ${KIND} k.o)
endif()
set_target_properties(k PROPERTIES LINKER_LANGUAGE C PREFIX "" SUFFIX .bin)
add_custom_command(TARGET k POST_BUILD COMMAND bash stop.sh WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
                   COMMENT "Stopping, if asked to")
rocmprobe_verify(k)
install(TARGETS k DESTINATION . COMPONENT Runtime)

get_cmake_property(components COMPONENTS)
file(WRITE "${PROJECT_BINARY_DIR}/result" "${components}")
