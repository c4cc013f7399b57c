# As if CMake ran on Windows.
cmake_minimum_required(VERSION 3.21)
project(other_host NONE)

set(CMAKE_HOST_SYSTEM_NAME Windows)
find_package(ROCmProbe ${HOW})
file(WRITE ${CMAKE_BINARY_DIR}/result "${ROCmProbe_FOUND}")
