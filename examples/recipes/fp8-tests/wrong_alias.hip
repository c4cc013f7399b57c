// The mistake that quantize.hip avoids. This program works on a gfx942, and aborts on a GPU that has only OCP.
#include <hip/hip_runtime.h>
// The runtime's header has to come first.
#include <hip/hip_fp8.h>

// Both macros are 1 when the host code is compiled, so it always asks for the FNUZ kernel.
#if HIP_FP8_TYPE_OCP && !HIP_FP8_TYPE_FNUZ
using fp8 = __hip_fp8_e4m3;
#else
using fp8 = __hip_fp8_e4m3_fnuz;
#endif

template <class T>
__global__ void quantize_kernel(float in, T* out) {
  *out = T(in);
}

int main() {
  fp8* out = nullptr;
  if (hipMalloc(&out, sizeof *out) != hipSuccess) return 1;
  quantize_kernel<<<1, 1>>>(0.5f, out);
  return hipGetLastError() == hipSuccess && hipDeviceSynchronize() == hipSuccess ? 0 : 1;
}
