# A build like FBGEMM's: FindHIP, behind one function that makes libraries with and without GPU code.
cmake_minimum_required(VERSION 3.21)
project(operators CXX)

find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a OPTIONAL gfx942 gfx950)
list(APPEND CMAKE_MODULE_PATH "${hip_DIR}")
find_package(HIP MODULE REQUIRED)

# operator_library(<name> [HOST <source>...] [GPU <source>...])
function(operator_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HOST;GPU")
  set_source_files_properties(${arg_GPU} PROPERTIES HIP_SOURCE_PROPERTY_FORMAT 1)
  hip_add_library(${name} SHARED ${arg_HOST} ${arg_GPU})
  rocmprobe_verify(${name} IF_ANY)
endfunction()

operator_library(shapes HOST shapes.cpp)
operator_library(embedding HOST shapes.cpp GPU embedding.hip)
