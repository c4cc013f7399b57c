find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx950)
