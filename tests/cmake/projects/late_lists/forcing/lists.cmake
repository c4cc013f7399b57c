set(OWN_LIST gfx1100)
set(GPU_TARGETS ${OWN_LIST} CACHE STRING "GPU targets to compile for" FORCE)
