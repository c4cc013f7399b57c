// Multiplies two matrices of 16 by 16 on the first GPU, says how, and checks the product.
#include <hip/hip_runtime.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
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

void check(hipError_t error) {
  if (error == hipSuccess) return;
  std::fprintf(stderr, "multiply: %s\n", hipGetErrorString(error));
  std::exit(2);
}

int main() {
  hipDeviceProp_t gpu;
  check(hipGetDeviceProperties(&gpu, 0));
  const rocmprobe::Arch facts = rocmprobe::arch(gpu.gcnArchName);
  std::printf("%s: %d lanes, %s\n", facts.generation, facts.wave,
              facts.matrix == rocmprobe::Matrix::mfma ? "MFMA" : "a plain loop");

  constexpr int cells = 16 * 16;
  _Float16* ones = nullptr;
  float* product = nullptr;
  check(hipHostMalloc(&ones, cells * sizeof *ones));  // memory that the CPU and the GPU share
  check(hipHostMalloc(&product, cells * sizeof *product));
  std::fill_n(ones, cells, _Float16(1));
  std::fill_n(product, cells, 0.0f);
  check(multiply(gpu, ones, ones, product));
  check(hipDeviceSynchronize());
  const bool right = std::count(product, product + cells, 16.0f) == cells;
  check(hipHostFree(ones));
  check(hipHostFree(product));
  if (!right) std::fputs("multiply: the product is wrong\n", stderr);
  return right ? 0 : 1;
}
