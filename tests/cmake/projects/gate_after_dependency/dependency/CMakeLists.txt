find_package(ROCmProbe REQUIRED)
rocmprobe_targets(DEFAULT gfx90a)
add_library(dependency k.cpp)
target_compile_options(dependency PRIVATE -xhip ${ROCmProbe_TARGET_FLAGS})
