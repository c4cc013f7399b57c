find_package(Threads REQUIRED)
add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra $<$<BOOL:${ROCMPROBE_WERROR}>:-Werror>)
link_libraries(${CMAKE_DL_LIBS})
set(CMAKE_C_STANDARD 11)

add_library(fakekfd MODULE aql.c blits.c drm.c events.c fakekfd.c ioctls.c kernels.c log.c memory.c queues.c sdma.c
                           topology.c)
# Fortified headers define open() and its kin inline, and this library has to define them itself.
target_compile_options(fakekfd PRIVATE -U_FORTIFY_SOURCE)
target_link_libraries(fakekfd PRIVATE Threads::Threads)
set_target_properties(fakekfd PROPERTIES C_VISIBILITY_PRESET default)

# Tests find these beside the driver.
add_executable(launch_module programs/launch_module.c)
add_executable(traffic programs/traffic.c)
add_library(early_user MODULE programs/early_user.c)
set_target_properties(launch_module traffic PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
# A test links this one with a stack's rocBLAS. Here it is compiled for the warnings and for lint.
add_library(call_rocblas OBJECT programs/call_rocblas.c)

include(../script_tests.cmake)
rocmprobe_script_tests(sources.sh)
rocmprobe_script_tests(traffic.sh)
