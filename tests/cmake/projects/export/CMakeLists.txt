# Writes each exported variable that is defined.
cmake_minimum_required(VERSION 3.21)
project(export NONE)

find_package(ROCmProbe COMPONENTS ROCm)
rocmprobe_targets(DEFAULT gfx942 gfx950)
rocmprobe_export(PYTORCH)
rocmprobe_export(ARRAYS)
file(WRITE ${CMAKE_BINARY_DIR}/result "$ENV{ROCM_PATH} $ENV{PYTORCH_ROCM_ARCH}")
foreach(name ROCM_VERSION_DEV ROCM_VERSION_DEV_MAJOR ROCM_VERSION_DEV_MINOR ROCM_VERSION_DEV_PATCH ROCM_VERSION_DEV_INT
        TORCH_HIP_VERSION rocm_version_arr hip_version_arr device_arch_arr)
  if(DEFINED ${name})
    file(APPEND ${CMAKE_BINARY_DIR}/result " ${${name}}")
  endif()
endforeach()
