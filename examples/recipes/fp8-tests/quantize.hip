// quantize LABEL: succeeds if tensors that this GPU quantizes are to be labelled LABEL.
#include <hip/hip_runtime.h>
// The runtime's header has to come first.
#include <hip/hip_fp8.h>

#include <cstring>
#include <rocmprobe/fp8.hpp>

using fp8 = rocmprobe::DeviceFp8<__hip_fp8_e4m3_fnuz, __hip_fp8_e4m3, __hip_fp8_e4m3>;

template <class T>
__global__ void quantize_kernel(const float* in, T* out) {
  out[threadIdx.x] = T(in[threadIdx.x]);
}

void quantize(const float* in, fp8* out, unsigned count) { quantize_kernel<<<1, count>>>(in, out); }

const char* tensor_label(const hipDeviceProp_t& gpu) {
  const rocmprobe::Fp8 encoding = rocmprobe::fp8_encoding(gpu.gcnArchName);
  if (encoding == rocmprobe::Fp8::unknown) return "unknown";
  return encoding == rocmprobe::Fp8::fnuz ? "float8_e4m3fnuz" : "float8_e4m3fn";
}

int main(int argc, char** argv) {
  hipDeviceProp_t gpu;
  if (argc != 2 || hipGetDeviceProperties(&gpu, 0) != hipSuccess) return 2;
  return std::strcmp(tensor_label(gpu), argv[1]) == 0 ? 0 : 1;
}
