add_library(in_sub ../k.hip)
add_definitions(-DX=1 --no-offload-arch=gfx908 --no-offload-arch=gfx1030)
add_subdirectory(inner)
