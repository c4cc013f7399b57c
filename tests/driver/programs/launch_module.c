/* launch_module LIBAMDHIP64 FILE: launches the kernel k, which has no parameters, from a code object or a bundle. */
#include "hip.h"

int main(int argc, char** argv) {
  require(argc == 3, BAD_USAGE, "usage: launch_module LIBAMDHIP64 FILE");
  load_library(argv[1]);
  void *module, *kernel;
  HIP(hipModuleLoad, (void**, const char*), &module, argv[2]);
  HIP(hipModuleGetFunction, (void**, void*, const char*), &kernel, module, "k");
  /* The grid's and the block's sizes, shared memory, the stream, and two ways to give arguments. */
  HIP(hipModuleLaunchKernel, (void*, int, int, int, int, int, int, int, void*, void*, void*), kernel, 1, 1, 1, 1, 1, 1,
      0, NULL, NULL, NULL);
  HIP(hipDeviceSynchronize, (void));
  return 0;
}
