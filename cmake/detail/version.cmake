set(ROCmProbe_VERSION 1.2.0)
