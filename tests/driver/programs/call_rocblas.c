/* call_rocblas: one real call for each place that rocBLAS takes kernels from. Link it with -lrocblas. */
#include "hip.h"

/* From rocblas.h, which only a stack has. Each returns 0 for success. */
int rocblas_create_handle(void** handle);
int rocblas_destroy_handle(void* handle);
int rocblas_sgemm(void* handle, int transpose_a, int transpose_b, int m, int n, int k, const float* alpha,
                  const float* a, int lda, const float* b, int ldb, const float* beta, float* c, int ldc);
int rocblas_sscal(void* handle, int n, const float* alpha, float* x, int stride);

enum { N = 64, NO_TRANSPOSE = 111 };

static float* matrix(void) {
  float* memory;
  HIP(hipMalloc, (float**, size_t), &memory, sizeof(float[N][N]));
  return memory;
}

int main(void) {
  const float two = 2; /* rocBLAS launches nothing to scale by 1 */
  float *a = matrix(), *b = matrix(), *c = matrix();
  void* handle;
  require(rocblas_create_handle(&handle) == 0, FAILED, "rocblas_create_handle failed");
  require(rocblas_sgemm(handle, NO_TRANSPOSE, NO_TRANSPOSE, N, N, N, &two, a, N, b, N, &two, c, N) == 0, FAILED,
          "rocblas_sgemm failed");
  require(rocblas_sscal(handle, N, &two, c, 1) == 0, FAILED, "rocblas_sscal failed");
  HIP(hipDeviceSynchronize, (void));
  return rocblas_destroy_handle(handle) == 0 ? 0 : FAILED;
}
