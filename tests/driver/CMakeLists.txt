find_package(Threads REQUIRED)
add_library(fakekfd MODULE events.c fakekfd.c kernels.c memory.c queues.c)
target_compile_features(fakekfd PRIVATE c_std_11)
target_compile_definitions(fakekfd PRIVATE _GNU_SOURCE)
# Fortified headers define open() and its kin inline, and this library has to define them itself.
target_compile_options(fakekfd PRIVATE -U_FORTIFY_SOURCE -Wall -Wextra $<$<BOOL:${ROCMPROBE_WERROR}>:-Werror>)
target_link_libraries(fakekfd PRIVATE ${CMAKE_DL_LIBS} Threads::Threads)
set_target_properties(fakekfd PROPERTIES C_VISIBILITY_PRESET default)

include(../script_tests.cmake)
rocmprobe_script_tests(sources.sh)
