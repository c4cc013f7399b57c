// Enough of HIP to define and launch a kernel with plain clang (-nogpuinc -nogpulib).
#pragma once

#define __global__ __attribute__((global))
#define __device__ __attribute__((device))

struct dim3 {
  unsigned x, y, z;
  dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};
extern "C" int __hipPushCallConfiguration(dim3, dim3, __SIZE_TYPE__ = 0, void* = nullptr);
extern "C" int hipLaunchKernel(const void*, dim3, dim3, void**, __SIZE_TYPE__, void*);
