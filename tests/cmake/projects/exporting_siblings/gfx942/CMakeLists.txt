find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx942)
rocmprobe_export(PYTORCH)
