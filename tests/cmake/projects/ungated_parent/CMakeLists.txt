# It enables HIP after a gated dependency, which may have done so too. OWN is a list of its own.
cmake_minimum_required(VERSION 3.21)
project(ungated_parent NONE)

add_subdirectory(dependency)
if(OWN)
  set(CMAKE_HIP_ARCHITECTURES ${OWN})
endif()
enable_language(HIP)
add_library(app k.hip)
