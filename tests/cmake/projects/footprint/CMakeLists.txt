# Lists the variables that finding the package adds outside its prefix, and a policy that it must leave alone.
cmake_minimum_required(VERSION 3.21)
project(footprint NONE)

cmake_policy(SET CMP0126 OLD)
set(before "")
get_cmake_property(before VARIABLES)
find_package(ROCmProbe 1.0 REQUIRED)
get_cmake_property(new VARIABLES)
list(REMOVE_ITEM new ${before})
list(FILTER new EXCLUDE REGEX "^ROCmProbe_")
cmake_policy(GET CMP0126 policy)
file(WRITE ${CMAKE_BINARY_DIR}/result "${new}|${policy}|${ROCmProbe_DEVICE_FP8}")
