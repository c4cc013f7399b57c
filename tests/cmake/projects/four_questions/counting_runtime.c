// Adds a line to the file LOG each time that it is loaded.
#include <stdio.h>

__attribute__((constructor)) static void count(void) {
  FILE* log = fopen(LOG, "a");
  fputs("load\n", log);
  fclose(log);
}
