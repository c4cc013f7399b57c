// Fills a vector with a kernel of its own, and sums it with rocBLAS.
#include <hip/hip_runtime.h>
#include <rocblas/rocblas.h>

#include <cstdio>
#include <cstdlib>

__global__ void fill_kernel(float* x) { x[threadIdx.x] = 1; }

void check(hipError_t error) {
  if (error == hipSuccess) return;
  std::fprintf(stderr, "solver: %s\n", hipGetErrorString(error));
  std::exit(2);
}

void check(rocblas_status status) {
  if (status == rocblas_status_success) return;
  std::fprintf(stderr, "solver: %s\n", rocblas_status_to_string(status));
  std::exit(2);
}

int main() {
  constexpr int size = 64;
  float* x = nullptr;
  check(hipMalloc(&x, size * sizeof *x));
  fill_kernel<<<1, size>>>(x);
  check(hipGetLastError());

  rocblas_handle handle = nullptr;
  float sum = 0;
  check(rocblas_create_handle(&handle));
  check(rocblas_sasum(handle, size, x, 1, &sum));
  check(rocblas_destroy_handle(handle));
  check(hipFree(x));
  if (sum != size) std::fprintf(stderr, "solver: the sum is %g, and not %d\n", sum, size);
  return sum == size ? 0 : 1;
}
