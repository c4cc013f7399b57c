// quantize LABEL: quantizes a tensor on the first GPU, and succeeds if the result is to be labelled LABEL.
#include <hip/hip_runtime.h>
// The runtime's header has to come first.
#include <hip/hip_fp8.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <rocmprobe/fp8.hpp>

using fp8 = rocmprobe::DeviceFp8<__hip_fp8_e4m3_fnuz, __hip_fp8_e4m3, __hip_fp8_e4m3>;

template <class T>
__global__ void quantize_kernel(const float* in, T* out) {
  out[threadIdx.x] = T(in[threadIdx.x]);
}

void check(hipError_t error) {
  if (error == hipSuccess) return;
  std::fprintf(stderr, "quantize: %s\n", hipGetErrorString(error));
  std::exit(2);
}

void quantize_zeros(unsigned count) {
  float* in = nullptr;
  fp8* out = nullptr;
  check(hipMalloc(&in, count * sizeof *in));
  check(hipMalloc(&out, count * sizeof *out));
  check(hipMemset(in, 0, count * sizeof *in));
  quantize_kernel<<<1, count>>>(in, out);
  check(hipGetLastError());       // the launch
  check(hipDeviceSynchronize());  // the kernel
  check(hipFree(in));
  check(hipFree(out));
}

const char* tensor_label(const hipDeviceProp_t& gpu) {
  const rocmprobe::Fp8 encoding = rocmprobe::fp8_encoding(gpu.gcnArchName);
  if (encoding == rocmprobe::Fp8::unknown) return "unknown";
  return encoding == rocmprobe::Fp8::fnuz ? "float8_e4m3fnuz" : "float8_e4m3fn";
}

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  hipDeviceProp_t gpu;
  check(hipGetDeviceProperties(&gpu, 0));
  quantize_zeros(64);
  return std::strcmp(tensor_label(gpu), argv[1]) == 0 ? 0 : 1;
}
