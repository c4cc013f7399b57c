// Prints the file name of its program, its words and its working folder.
#include <stdio.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char** argv) {
  char folder[4096];
  const char* slash = strrchr(argv[0], '/');
  printf("ran %s", slash ? slash + 1 : argv[0]);
  for (int i = 1; i < argc; ++i) printf(" <%s>", argv[i]);
  printf(" in %s\n", getcwd(folder, sizeof folder));
  return 0;
}
