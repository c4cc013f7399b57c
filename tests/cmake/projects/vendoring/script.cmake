# For cmake -P.
find_package(ROCmProbe REQUIRED)
