# Defines every function. Functions are global, and a build may hold several copies of rocmprobe, so there is no include
# guard: the copy that was loaded last has all of them, and runs its own helper.

include("${CMAKE_CURRENT_LIST_DIR}/load_details.cmake")
cmake_policy(PUSH)
cmake_policy(VERSION 3.21...4.4)
include("${CMAKE_CURRENT_LIST_DIR}/../rocmprobe_add_test.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../rocmprobe_check.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../rocmprobe_export.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../rocmprobe_filter.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../rocmprobe_targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../rocmprobe_verify.cmake")
cmake_policy(POP)
