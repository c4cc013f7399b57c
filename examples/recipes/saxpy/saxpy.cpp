// One program for the Make, Meson and CTest recipes. It launches a kernel on each GPU that it can use, and names the
// GPU.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void saxpy_kernel(float a, const float* x, float* y) { y[threadIdx.x] += a * x[threadIdx.x]; }

void check(hipError_t error) {
  if (error == hipSuccess) return;
  std::fprintf(stderr, "saxpy: %s\n", hipGetErrorString(error));
  std::exit(1);
}

void launch_saxpy() {
  constexpr unsigned count = 64;
  float* x_and_y = nullptr;
  check(hipMalloc(&x_and_y, 2 * count * sizeof(float)));
  check(hipMemset(x_and_y, 0, 2 * count * sizeof(float)));
  saxpy_kernel<<<1, count>>>(2, x_and_y, x_and_y + count);
  check(hipGetLastError());       // the launch
  check(hipDeviceSynchronize());  // the kernel
  check(hipFree(x_and_y));
}

int main() {
  int count = 0;
  check(hipGetDeviceCount(&count));
  for (int index = 0; index < count; ++index) {
    hipDeviceProp_t gpu;
    check(hipGetDeviceProperties(&gpu, index));
    check(hipSetDevice(index));
    launch_saxpy();
    std::printf("%s on bus %d\n", gpu.gcnArchName, gpu.pciBusID);
  }
}
