#include <rocmprobe/config.h>

#if !ROCMPROBE_ROCM_AT_LEAST(7, 2) || !ROCMPROBE_ROCM_AT_LEAST(10, 1) || ROCMPROBE_ROCM_AT_LEAST(10, 2)
#error wrong ROCm
#endif
#if !ROCMPROBE_HIP_AT_LEAST(7, 2) || ROCMPROBE_HIP_AT_LEAST(8, 0)
#error wrong HIP
#endif

int checked;
