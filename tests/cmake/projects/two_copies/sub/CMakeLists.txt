set(ROCmProbe_DIR ${INNER}/share/cmake/rocmprobe)
find_package(ROCmProbe REQUIRED)
rocmprobe_targets()
