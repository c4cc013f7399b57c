# Compiles only for ROCm 10.1 with HIP 7. TABLE is a file with a line of EXPECT_FP8 for each further architecture.
cmake_minimum_required(VERSION 3.21)
project(config_headers C CXX)

find_package(ROCmProbe COMPONENTS ROCm)
set(CMAKE_CXX_STANDARD 11)
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
add_compile_options(-Wall -Wextra -Wpedantic -Werror)
add_library(check versions.c fp8.cpp)
target_link_libraries(check PRIVATE ROCmProbe::config)
if(TABLE)
  target_compile_definitions(check PRIVATE TABLE="${TABLE}")
endif()
