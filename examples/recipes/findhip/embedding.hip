#include <hip/hip_runtime.h>

__global__ void gather(const float* table, const unsigned* rows, float* out) {
  out[threadIdx.x] = table[rows[threadIdx.x]];
}
