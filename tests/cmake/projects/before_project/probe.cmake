# Also runs by itself, with cmake -P.
find_package(ROCmProbe REQUIRED)
rocmprobe_targets()
message(STATUS "got ${ROCmProbe_ROCM_VERSION} ${GPU_TARGETS}")
