/* use_gpus NAME COUNT: a test that fails unless the real runtime shows it just COUNT GPUs, which no other test is
 * using. It notes its start in ./log, with the GPUs' buses. */
#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

int main(int argc, char** argv) {
  enum { most = 8 };
  char buses[most][32];
  int count = 0;
  if (argc != 3 || hipGetDeviceCount(&count) != hipSuccess || count != atoi(argv[2]) || count > most) return 1;
  FILE* log = fopen("log", "a");
  if (log == NULL) return 2;
  fprintf(log, "%s", argv[1]);
  for (int i = 0; i < count; ++i) {
    if (hipDeviceGetPCIBusId(buses[i], sizeof buses[i], i) != hipSuccess || mkdir(buses[i], 0700) != 0) return 3;
    fprintf(log, " %s", buses[i]);
  }
  fprintf(log, "\n");
  fclose(log);
  usleep(100000);
  for (int i = 0; i < count; ++i) rmdir(buses[i]);
  return 0;
}
