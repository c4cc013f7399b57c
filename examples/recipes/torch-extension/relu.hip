#include <hip/hip_runtime.h>

__global__ void relu_kernel(float* x) { x[threadIdx.x] = fmaxf(x[threadIdx.x], 0); }

void relu(unsigned count, float* x) { relu_kernel<<<1, count>>>(x); }
