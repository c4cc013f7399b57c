/* A library that waits for the GPU while dlopen() loads it, and so holds the loader's lock. The driver's threads must
 * not need that lock. */
#include "hip.h"

__attribute__((constructor)) static void use_the_gpu(void) {
  enum { SIZE = 256 };
  void* memory;
  HIP(hipMalloc, (void**, size_t), &memory, SIZE);
  HIP(hipMemset, (void*, int, size_t), memory, 1, SIZE);
  HIP(hipDeviceSynchronize, (void));
}
