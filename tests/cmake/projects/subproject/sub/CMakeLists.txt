project(sub NONE)
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a SUPPORTED gfx90a gfx950)
file(WRITE ${PROJECT_BINARY_DIR}/result "${ROCmProbe_TARGET_SOURCE} ${GPU_TARGETS} ${ROCmProbe_TARGET_ARCHS_DROPPED}")
