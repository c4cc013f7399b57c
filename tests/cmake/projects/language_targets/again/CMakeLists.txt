# Added twice, as first and as second.
cmake_path(GET CMAKE_CURRENT_BINARY_DIR FILENAME name)
add_library(in_${name} ../k.hip)
if(name STREQUAL second)
  set_property(TARGET in_second PROPERTY HIP_ARCHITECTURES gfx909)
endif()
