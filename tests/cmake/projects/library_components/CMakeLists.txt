# Writes what is known of three libraries. MORE has further required components.
cmake_minimum_required(VERSION 3.21)
project(library_components NONE)

find_package(ROCmProbe REQUIRED COMPONENTS rocblas rocprim ${MORE} OPTIONAL_COMPONENTS rccl)
foreach(library rocblas rocprim rccl)
  foreach(key FOUND VERSION VERSION_ARR LIBRARY INCLUDE_DIR ARCHS)
    if(ROCmProbe_${library}_${key} OR (DEFINED ROCmProbe_${library}_${key} AND NOT key STREQUAL FOUND))
      string(APPEND values "${library}_${key}=${ROCmProbe_${library}_${key}} ")
    endif()
  endforeach()
endforeach()
file(WRITE ${CMAKE_BINARY_DIR}/result "${values}")
