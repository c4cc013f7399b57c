remove_definitions(--no-offload-arch=gfx1030)
add_library(withdrawn ../../k.hip)
