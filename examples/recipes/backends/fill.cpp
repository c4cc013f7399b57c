#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif

#if defined(__HIP__) || defined(__CUDACC__)
__global__ void fill_kernel(float value, float* x) { x[threadIdx.x] = value; }

extern "C" void fill(unsigned count, float value, float* x) { fill_kernel<<<1, count>>>(value, x); }
#else
extern "C" void fill(unsigned count, float value, float* x) {
  for (unsigned i = 0; i < count; ++i) x[i] = value;
}
#endif
