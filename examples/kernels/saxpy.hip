#include <hip/hip_runtime.h>
#include <rocmprobe/config.h>

#if !ROCMPROBE_HIP_AT_LEAST(5, 2)
#error "these kernels need HIP 5.2 or newer"
#endif

__global__ void saxpy_kernel(unsigned count, float a, const float* x, float* y) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) y[i] = fmaf(a, x[i], y[i]);
}

// y = a * x + y, on arrays in device memory.
extern "C" hipError_t saxpy(unsigned count, float a, const float* x, float* y) {
  constexpr unsigned block = 256;
  saxpy_kernel<<<(count + block - 1) / block, block>>>(count, a, x, y);
  return hipGetLastError();
}
