#include <hip/hip_runtime.h>
#include <rocblas/rocblas.h>

__global__ void fill(float* x) { x[threadIdx.x] = 1; }

int main() {
  constexpr int size = 64;
  float* x = nullptr;
  rocblas_handle handle = nullptr;
  if (hipMalloc(&x, size * sizeof *x) != hipSuccess || rocblas_create_handle(&handle) != rocblas_status_success)
    return 1;
  fill<<<1, size>>>(x);
  float sum = 0;
  return rocblas_sasum(handle, size, x, 1, &sum) == rocblas_status_success && sum == size ? 0 : 1;
}
