/* find_kernel LIBAMDHIP64 LIBRARY GPU: asks a real HIP runtime for the library's kernel k. Nothing is launched. */
#include <dlfcn.h>
#include <stdlib.h>
#include <unistd.h>

int main(int argc, char** argv) {
  void* hip = argc == 4 ? dlopen(argv[1], RTLD_NOW | RTLD_GLOBAL) : NULL;
  void* library = hip ? dlopen(argv[2], RTLD_NOW) : NULL;
  int (*set_device)(int) = NULL;
  int (*get_attributes)(void*, const void*) = NULL;
  long attributes[64];
  if (!library) _exit(2);
  *(void**)&set_device = dlsym(hip, "hipSetDevice");
  *(void**)&get_attributes = dlsym(hip, "hipFuncGetAttributes");
  if (set_device((int)strtol(argv[3], NULL, 10)) != 0) _exit(2);
  _exit(get_attributes(attributes, dlsym(library, "k")) != 0);
}
