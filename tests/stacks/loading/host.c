// host [LIBRARY]: starts, opens LIBRARY as a plugin, and prints each file that is then mapped.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <link.h>
#include <stdio.h>

static int print_name(struct dl_phdr_info* file, size_t size, void* data) {
  (void)size;
  (void)data;
  return puts(file->dlpi_name) == EOF;
}

int main(int argc, char** argv) {
  if (argc > 1 && !dlopen(argv[1], RTLD_NOW | RTLD_LOCAL)) {
    dprintf(2, "%s\n", dlerror());
    return 1;
  }
  return dl_iterate_phdr(print_name, NULL);
}
