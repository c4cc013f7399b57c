/* The log, which tests read, and the trace, which is for people. */
#include <fcntl.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

#include "fakekfd.h"

static const char* log_path;

/* Once, for the first queue: in a queue's thread, getenv() would race with the program's setenv(). */
static void find_log(void) {
  const char* path = getenv("FAKEKFD_LOG");
  if (path && *path) log_path = strdup(path);
}

/* In one call and with no buffer, so that threads and processes cannot mix their lines, and a crash loses none. */
static bool write_line(int fd, const char* prefix, const char* format, va_list values) {
  char* text;
  if (vasprintf(&text, format, values) < 0) return false;
  const struct iovec parts[] = {{(void*)prefix, strlen(prefix)}, {text, strlen(text)}, {"\n", 1}};
  bool written = writev(fd, parts, sizeof parts / sizeof *parts) > 0;
  free(text);
  return written;
}

void record(const char* format, ...) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, find_log);
  if (!log_path) return;
  int fd = openat(AT_FDCWD, log_path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
  va_list values;
  va_start(values, format);
  /* A test would take a lost line for a kernel that was not launched. */
  if (fd < 0 || !write_line(fd, "", format, values)) {
    dprintf(STDERR_FILENO, "fakekfd: cannot write FAKEKFD_LOG, %s: %m\n", log_path);
    abort();
  }
  va_end(values);
  close(fd);
}

void trace(const char* format, ...) {
  if (!getenv("FAKEKFD_TRACE")) return;
  va_list values;
  va_start(values, format);
  write_line(STDERR_FILENO, "fakekfd: ", format, values);
  va_end(values);
}
