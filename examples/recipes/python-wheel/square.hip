#include <hip/hip_runtime.h>

__global__ void square_kernel(unsigned count, float* x) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) x[i] *= x[i];
}

extern "C" hipError_t square(unsigned count, float* x) {
  constexpr unsigned block = 256;
  square_kernel<<<(count + block - 1) / block, block>>>(count, x);
  return hipGetLastError();
}
