# Tests that want GPUs of their own. resources.json is for --resource-spec-file.
cmake_minimum_required(VERSION 3.21)
project(leasing_tests NONE)

find_package(ROCmProbe REQUIRED)
enable_testing()
set(use ${CMAKE_SOURCE_DIR}/use.sh)
file(MAKE_DIRECTORY "${CMAKE_BINARY_DIR}/A B")
foreach(name a b c)
  rocmprobe_add_test(NAME ${name} COMMAND sh ${use} one GPUS 1 DEVICE gfx942
                     WORKING_DIRECTORY "${CMAKE_BINARY_DIR}/A B")
endforeach()
rocmprobe_add_test(NAME few COMMAND false FP8 fnuz GPUS 3)
rocmprobe_add_test(NAME status GPUS 3 COMMAND sh -c "exit 77")
rocmprobe_add_test(NAME given WORKING_DIRECTORY "A B" COMMAND sh ${use} given DEVICE gfx942 GPUS 2)
set_tests_properties(given PROPERTIES RESOURCE_GROUPS "cpus:1,gpus:1")
set_tests_properties(a PROPERTIES RESOURCE_GROUPS cpus:1)
