#include <hip/hip_runtime.h>

__global__ void scale_kernel(float factor, float* x) { x[threadIdx.x] *= factor; }

void scale(unsigned count, float factor, float* x) { scale_kernel<<<1, count>>>(factor, x); }
