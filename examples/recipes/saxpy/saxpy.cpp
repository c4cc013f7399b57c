// One program for the Make, Meson and CTest recipes. It has a kernel, and prints the GPUs that it can use.
#include <hip/hip_runtime.h>

#include <cstdio>

__global__ void saxpy_kernel(float a, const float* x, float* y) { y[threadIdx.x] += a * x[threadIdx.x]; }

void saxpy(unsigned count, float a, const float* x, float* y) { saxpy_kernel<<<1, count>>>(a, x, y); }

int main() {
  int count = 0;
  if (hipGetDeviceCount(&count) != hipSuccess) return 1;
  for (int index = 0; index < count; ++index) {
    hipDeviceProp_t gpu;
    if (hipGetDeviceProperties(&gpu, index) != hipSuccess) return 1;
    std::printf("%s on bus %d\n", gpu.gcnArchName, gpu.pciBusID);
  }
}
