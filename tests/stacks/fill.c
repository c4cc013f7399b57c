/* A program that links HIP and launches its fill kernel, to show what `runs --launch` should say. */
#include <stddef.h>

int hipMalloc(void** memory, size_t size);
int hipMemset(void* memory, int value, size_t size);
int hipDeviceSynchronize(void);

int main(void) {
  void* memory;
  return hipMalloc(&memory, 4096) || hipMemset(memory, 1, 4096) || hipDeviceSynchronize();
}
