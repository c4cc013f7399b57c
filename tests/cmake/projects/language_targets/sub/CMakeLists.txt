set(CMAKE_HIP_ARCHITECTURES gfx906)
add_library(in_sub ../k.hip)
add_library(twin ../k.hip)
