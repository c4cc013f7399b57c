/* caller BUS NAME...: on the GPU of that PCI bus, calls each NAME, a function of unit.hip, and prints those that end
 * well. It stops at the first that does not. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int hipDeviceGetPCIBusId(char* text, int size, int device);
int hipSetDevice(int device);
int hipGetLastError(void);
int hipDeviceSynchronize(void);

static int choose_gpu(long bus) {
  char address[32];
  for (int device = 0; hipDeviceGetPCIBusId(address, sizeof address, device) == 0; ++device) {
    if (strtol(strchr(address, ':') + 1, NULL, 16) == bus) return hipSetDevice(device);
  }
  return -1;
}

int main(int argc, char** argv) {
  if (argc < 3 || choose_gpu(strtol(argv[1], NULL, 10)) != 0) _exit(2);
  for (int i = 2; i < argc; ++i) {
    void (*run)(void) = NULL;
    *(void**)&run = dlsym(RTLD_DEFAULT, argv[i]);
    if (run == NULL) _exit(2);
    run();
    if (hipGetLastError() != 0 || hipDeviceSynchronize() != 0) _exit(1);
    dprintf(STDOUT_FILENO, "%s\n", argv[i]);
  }
  _exit(0); /* What a runtime does as it shuts down is no part of a launch. */
}
