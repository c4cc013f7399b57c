/* A stand-in for libamdhip64 with one gfx942, which misbehaves as FAKE_HIP says. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int mode_is(const char* mode) { return getenv("FAKE_HIP") && strcmp(getenv("FAKE_HIP"), mode) == 0; }

/* Leaves the file that FAKE_HIP_MARK names, to show that it was loaded. */
__attribute__((constructor)) static void mark_load(void) {
  FILE* mark = getenv("FAKE_HIP_MARK") ? fopen(getenv("FAKE_HIP_MARK"), "w") : NULL;
  if (mark) fclose(mark);
}

int hipRuntimeGetVersion(int* version) {
  *version = VERSION;
  return 0;
}

int hipGetDeviceCount(int* count) {
  puts("chatter on standard output");
  fflush(stdout);
  if (mode_is("hang")) {
    if (fork() == 0) setsid();
    sleep(60);
  }
  if (mode_is("crash")) raise(SIGSEGV);
  if (mode_is("exit")) exit(0);
  while (mode_is("flood")) printf("%4096s\n", "flood");
  *count = mode_is("count") ? -7 : 1;
  return mode_is("error") ? 999 : 0;
}

int hipGetDevicePropertiesR0600(char* properties, int device) {
  (void)device;
  sprintf(properties + 1160, "%s",
          mode_is("garbage") ? "\1\2\3"
          : mode_is("new")   ? "gfx1420"
                             : "gfx942:sramecc+:xnack-");
  return 0;
}
