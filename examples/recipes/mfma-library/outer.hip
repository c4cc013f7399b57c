#include <hip/hip_runtime.h>

using Floats = __attribute__((ext_vector_type(4))) float;

// Sixteen outer products of four floats each, in one instruction that only a GPU with MFMA has.
__global__ void outer_kernel(const float* a, const float* b, Floats* products) {
  const unsigned lane = threadIdx.x;
  products[lane] = __builtin_amdgcn_mfma_f32_4x4x1f32(a[lane], b[lane], Floats{}, 0, 0, 0);
}

extern "C" hipError_t outer(const float* a, const float* b, Floats* products) {
  outer_kernel<<<1, 64>>>(a, b, products);
  return hipGetLastError();
}
