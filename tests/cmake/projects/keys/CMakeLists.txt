# Writes each of KEYS that is known to a file of that name in keys/.
cmake_minimum_required(VERSION 3.21)
project(keys NONE)

find_package(ROCmProbe COMPONENTS ROCm REQUIRED)
rocmprobe_targets()
foreach(key IN LISTS KEYS)
  if(DEFINED ROCmProbe_${key})
    file(WRITE ${CMAKE_BINARY_DIR}/keys/${key} "${ROCmProbe_${key}}")
  endif()
endforeach()
