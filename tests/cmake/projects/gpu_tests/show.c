// show STATUS [WORD...]: prints its words and its mask, and exits with STATUS.
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char** argv) {
  for (int i = 2; i < argc; ++i) printf("[%s]", argv[i]);
  printf(" mask=%s\n", getenv("HIP_VISIBLE_DEVICES") ? getenv("HIP_VISIBLE_DEVICES") : "none");
  return atoi(argv[1]);
}
