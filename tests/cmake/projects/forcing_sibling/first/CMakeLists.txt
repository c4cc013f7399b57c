find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx942 OPTIONAL gfx950)
set(GPU_TARGETS gfx908 CACHE STRING "" FORCE)
