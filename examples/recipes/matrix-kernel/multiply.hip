// Prints how the first GPU would multiply two matrices of 16 by 16.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <rocmprobe/arch.hpp>

using Halves = _Float16 __attribute__((ext_vector_type(4)));
using Floats = float __attribute__((ext_vector_type(4)));

// c = a * b, by one wave.
__global__ void multiply_kernel(const _Float16* a, const _Float16* b, float* c) {
  constexpr rocmprobe::Arch here = rocmprobe::device_arch();
  if constexpr (here.matrix == rocmprobe::Matrix::mfma) {
    const unsigned line = threadIdx.x % 16;
    const unsigned first = threadIdx.x / 16 * 4;
    Halves row;
    Halves column;
    for (unsigned k = 0; k < 4; ++k) {
      row[k] = a[line * 16 + first + k];
      column[k] = b[(first + k) * 16 + line];
    }
    const Floats product = __builtin_amdgcn_mfma_f32_16x16x16f16(row, column, Floats{}, 0, 0, 0);
    for (unsigned k = 0; k < 4; ++k) c[(first + k) * 16 + line] = product[k];
  } else {
    for (unsigned cell = threadIdx.x; cell < 256; cell += blockDim.x) {
      float sum = 0;
      for (unsigned k = 0; k < 16; ++k) sum += float(a[cell / 16 * 16 + k]) * float(b[k * 16 + cell % 16]);
      c[cell] = sum;
    }
  }
}

hipError_t multiply(const hipDeviceProp_t& gpu, const _Float16* a, const _Float16* b, float* c) {
  const rocmprobe::Arch facts = rocmprobe::arch(gpu.gcnArchName);
  if (!facts.known) return hipErrorNotSupported;
  multiply_kernel<<<1, facts.wave>>>(a, b, c);
  return hipGetLastError();
}

int main() {
  hipDeviceProp_t gpu;
  if (hipGetDeviceProperties(&gpu, 0) != hipSuccess) return 1;
  const rocmprobe::Arch facts = rocmprobe::arch(gpu.gcnArchName);
  std::printf("%s: %d lanes, %s\n", facts.generation, facts.wave,
              facts.matrix == rocmprobe::Matrix::mfma ? "MFMA" : "a plain loop");
}
