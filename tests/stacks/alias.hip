// With TYPE=alias, the host registers the FNUZ kernel, and a GPU that has only OCP gets a kernel of another name.
#include <hip/hip_runtime.h>
// The runtime's header has to come first.
#include <hip/hip_fp8.h>

#if HIP_FP8_TYPE_OCP && !HIP_FP8_TYPE_FNUZ
using alias = __hip_fp8_e4m3;
#else
using alias = __hip_fp8_e4m3_fnuz;
#endif

template <class T>
__global__ void quant(const float* in, T* out) {
  out[threadIdx.x] = T(in[threadIdx.x]);
}

void run(const float* in, void* out) { quant<TYPE><<<1, 64>>>(in, static_cast<TYPE*>(out)); }
