# A cross build whose C++ compiler cannot build the helper.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER /bin/false)
set(CMAKE_CXX_FLAGS --no-such-flag)
set(CMAKE_FIND_ROOT_PATH /absent)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
