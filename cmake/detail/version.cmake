set(ROCmProbe_VERSION 1.0.0)
