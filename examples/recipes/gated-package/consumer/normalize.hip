#include <hip/hip_runtime.h>

void scale(unsigned count, float factor, float* x);

__global__ void subtract_kernel(float mean, float* x) { x[threadIdx.x] -= mean; }

void normalize(unsigned count, float mean, float deviation, float* x) {
  subtract_kernel<<<1, count>>>(mean, x);
  scale(count, 1 / deviation, x);
}
