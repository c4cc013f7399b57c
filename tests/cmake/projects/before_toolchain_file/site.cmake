set(GPU_TARGETS gfx950 CACHE STRING "this cluster")
