set(GPU_TARGETS "gfx1030;gfx908" CACHE STRING "this site")
