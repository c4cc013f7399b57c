#include <hip/hip_runtime.h>

__global__ void fill(float* values, float value) { values[threadIdx.x] = value; }
