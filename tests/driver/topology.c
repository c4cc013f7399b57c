/* Numbers in the topology folder: the GPUs' ids, and the faults that a test asks for. */
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "fakekfd.h"

const char* topology_folder(void) { return getenv("FAKEKFD_TOPOLOGY"); }

long read_number(const char* format, ...) {
  char path[PATH_MAX];
  va_list values;
  va_start(values, format);
  vsnprintf(path, sizeof path, format, values);
  va_end(values);

  int fd = openat(AT_FDCWD, path, O_RDONLY | O_CLOEXEC); /* open() is the driver's own, and calls this */
  if (fd < 0) return -1;
  char text[32] = "";
  ssize_t size = read(fd, text, sizeof text - 1);
  close(fd);
  char* end;
  long number = strtol(text, &end, 10);
  return size > 0 && end != text ? number : -1;
}

long node_setting(int node, const char* name) { return read_number("%s/nodes/%d/%s", topology_folder(), node, name); }

int node_of(uint32_t gpu_id) {
  long id;
  for (int node = 0; (id = node_setting(node, "gpu_id")) >= 0; node++)
    if (id == gpu_id) return node;
  return -1;
}
