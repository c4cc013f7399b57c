find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx950)
rocmprobe_export(PYTORCH)
