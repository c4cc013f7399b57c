# Chooses a prebuilt archive by ROCm's version, and a runtime feature by HIP's. Run it with `cmake -P`.
find_package(ROCmProbe REQUIRED)

# Archives are named for a ROCm release.
set(archive "aotriton-rocm${ROCmProbe_ROCM_VERSION_MAJOR}.${ROCmProbe_ROCM_VERSION_MINOR}.tar.gz")
# What they link against is HIP's library, whose soname is HIP's major version.
set(soname "libamdhip64.so.${ROCmProbe_HIP_VERSION_MAJOR}")
rocmprobe_check(HIP ">=7,<8" RESULT prebuilt_fits)

message(STATUS "${archive} needs ${soname}; a prebuilt for HIP 7 fits: ${prebuilt_fits}")
