/* load_module LIBAMDHIP64 FILE: hands a code object to a real HIP runtime. Nothing is launched. */
#include <dlfcn.h>
#include <unistd.h>

int main(int argc, char** argv) {
  void* hip = argc == 3 ? dlopen(argv[1], RTLD_NOW) : NULL;
  void* module = NULL;
  int (*load)(void**, const char*) = NULL;
  if (hip) *(void**)&load = dlsym(hip, "hipModuleLoad");
  _exit(load ? load(&module, argv[2]) != 0 : 2);
}
