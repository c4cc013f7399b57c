set(ROCmProbe_VERSION 1.1.0)
