/* read_heads FOLDER: reads the first block of each file below it, which is the least that finding its binaries takes.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <ftw.h>
#include <unistd.h>

static int read_head(const char* path, const struct stat* status, int kind, struct FTW* place) {
  char block[4096];
  const int file = kind == FTW_F ? open(path, O_RDONLY) : -1;
  return file >= 0 && (read(file, block, sizeof block) < 0 || close(file) != 0);
}

int main(int argc, char** argv) { return argc != 2 || nftw(argv[1], read_head, 64, FTW_PHYS) != 0; }
