/* A stand-in for HIP 7.0, whose GPUs are the gfx942s on the PCI buses in FAKE_BUSES, one digit each. The one on bus 2
 * misbehaves as FAKE_HIP says. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

static char bus;

static const char* buses(void) { return getenv("FAKE_BUSES") ? getenv("FAKE_BUSES") : "12"; }
static int mode_is(const char* mode) { return getenv("FAKE_HIP") && strcmp(getenv("FAKE_HIP"), mode) == 0; }
static int fault_is(const char* mode) { return bus == '2' && mode_is(mode); }

int hipRuntimeGetVersion(int* version) {
  *version = 70051831;
  return 0;
}

int hipGetDeviceCount(int* count) {
  if (mode_is("hang_at_start")) sleep(60);
  *count = (int)strlen(buses());
  return mode_is("no_start") ? 3 : 0;
}

int hipGetDevicePropertiesR0600(char* properties, int device) {
  (void)device;
  sprintf(properties + 1160, "gfx942:sramecc+:xnack-");
  return 0;
}

int hipDeviceGetPCIBusId(char* address, int size, int device) {
  snprintf(address, (size_t)size, "0000:0%c:00.0", buses()[device]);
  return 0;
}

int hipSetDevice(int device) {
  bus = buses()[device];
  return 0;
}

int hipMalloc(void** memory, size_t size) {
  *memory = calloc(1, size);
  return fault_is("full") ? 2 : 0;
}

const char* hipGetErrorName(int error) { return error == 2 ? "hipErrorOutOfMemory" : "hipErrorNotInitialized"; }

/* As comgr, it leaves files in TMPDIR while it works. */
int hipMemsetAsync(void* memory, int value, size_t size, void* stream) {
  char path[4096];
  (void)stream;
  snprintf(path, sizeof path, "%s/comgr-XXXXXX", getenv("TMPDIR"));
  if (!mkdtemp(path)) raise(SIGSEGV);
  while (mode_is("slow") && clock() < CLOCKS_PER_SEC / 5) continue;
  if (fault_is("exit")) exit(0);
  if (!fault_is("idle")) memset(memory, value, size);
  return 0;
}

int hipDeviceSynchronize(void) {
  struct rlimit core;
  getrlimit(RLIMIT_CORE, &core);
  if (fault_is("crash")) {
    fprintf(stderr, "dumpable %d, limit %d, ROCr's dump off %s\n", prctl(PR_GET_DUMPABLE), (int)core.rlim_cur,
            getenv("HSA_DISABLE_COREDUMP_ON_EXCEPTION"));
    abort();
  }
  if (mode_is("hang")) {
    if (fork() == 0) setsid();
    sleep(60);
  }
  return 0;
}

int hipMemcpy(void* to, const void* from, size_t size, int kind) {
  (void)kind;
  memcpy(to, from, size);
  return 0;
}
