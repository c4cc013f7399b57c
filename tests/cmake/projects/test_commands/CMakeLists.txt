# Tests whose commands add_test() treats specially. ADD names the function that adds them, and POLICIES is the newest
# version whose policies the project takes.
cmake_minimum_required(VERSION 3.21...${POLICIES})
project(test_commands C)

enable_testing()
find_package(ROCmProbe REQUIRED)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/in [")

file(READ calls.txt calls)
string(REGEX REPLACE "([^\n]+)" "${ADD}(\\1)" calls "${calls}")
cmake_language(EVAL CODE "${calls}")

foreach(name IN ITEMS show emulated launched both)
  add_executable(${name} show.c)
endforeach()
add_executable(my::both ALIAS both)
add_executable(imported IMPORTED)
add_custom_target(echo COMMENT "Named like a program")
add_library(printf INTERFACE)

set(show "${PROJECT_BINARY_DIR}/show")
set_property(TARGET imported PROPERTY IMPORTED_LOCATION "${show}")
set_property(TARGET emulated both imported echo PROPERTY CROSSCOMPILING_EMULATOR "${show};emulator;;a\\;b;[c;d];$<1:e>")
set_property(TARGET launched both echo PROPERTY TEST_LAUNCHER "$<TARGET_FILE:show>;launcher;;f g,h;")
