/* traffic LIBAMDHIP64 LIBRARY: tests the simulated driver with a real HIP runtime's fills and copies. LIBRARY is
 * early_user.c. */
#include <stdlib.h>
#include <string.h>

#include "hip.h"

enum { TO_DEVICE = 1, TO_HOST = 2, ON_DEVICE = 3, MARGIN = 9 };

static char* device_memory(size_t size) {
  char* memory;
  HIP(hipMalloc, (char**, size_t), &memory, size);
  HIP(hipMemset, (void*, int, size_t), memory, 0, size);
  return memory;
}

static void copy(void* to, const void* from, size_t size, int direction) {
  HIP(hipMemcpy, (void*, const void*, size_t, int), to, from, size, direction);
}

static void a_fill_changes_just_its_bytes(size_t size, size_t offset) {
  char *device = device_memory(size + MARGIN), *got = malloc(size + MARGIN);
  HIP(hipMemset, (void*, int, size_t), device + offset, 0x5a, size);
  copy(got, device, size + MARGIN, TO_HOST);
  for (size_t i = 0; i < size + MARGIN; i++)
    require(got[i] == (i >= offset && i < offset + size ? 0x5a : 0), FAILED, "a fill gave wrong bytes");
  HIP(hipFree, (void*), device);
  free(got);
}

static void copies_move_just_their_bytes(size_t size, size_t offset) {
  char *first = device_memory(size + MARGIN), *second = device_memory(size + MARGIN);
  char *sent = malloc(size), *got = malloc(size + 1);
  for (size_t i = 0; i < size; i++) sent[i] = (char)(1 + i % 251);
  memset(got, 0xff, size + 1);
  copy(first, sent, size, TO_DEVICE);
  HIP(hipMemset, (void*, int, size_t), first + size, 0x5a, MARGIN); /* shows if the next copy goes too far */
  copy(second + offset, first, size, ON_DEVICE);
  copy(got, second + offset, size + 1, TO_HOST);
  require(memcmp(sent, got, size) == 0 && got[size] == 0, FAILED, "a copy gave wrong bytes");
  HIP(hipFree, (void*), first);
  HIP(hipFree, (void*), second);
  free(sent);
  free(got);
}

static void fill_later(void* memory, int value, size_t size, void* stream) {
  HIP(hipMemsetAsync, (void*, int, size_t, void*), memory, value, size, stream);
}

static void* new_stream(void) {
  void* stream;
  HIP(hipStreamCreate, (void**), &stream);
  return stream;
}

/* HIP 6.3 overwrites a waiting fill's pattern if it gets over a thousand fills ahead of the GPU. */
static void keep_pace(size_t count, void* stream) {
  if (count % 200 == 0) HIP(hipStreamSynchronize, (void*), stream);
}

/* Each fill and each copy has its own bytes, so one that is lost shows. An AQL ring holds 16,384 packets at most. The
 * copies wrap the copy engine's ring up to HIP 6.3; later releases make small copies with a kernel. */
static void rings_wrap(void) {
  enum { COUNT = 20000, SIZE = 16, TOTAL = COUNT * SIZE };
  char *device = device_memory(TOTAL), *got;
  HIP(hipHostMalloc, (char**, size_t, unsigned), &got, TOTAL, 0);
  void* stream = new_stream();
  for (size_t i = 0; i < COUNT; i++) {
    fill_later(device + i * SIZE, (int)(1 + i % 127), SIZE, stream);
    keep_pace(i, stream);
  }
  for (size_t i = 0; i < COUNT; i++) {
    HIP(hipMemcpyAsync, (void*, const void*, size_t, int, void*), got + i * SIZE, device + i * SIZE, SIZE, TO_HOST,
        stream);
    keep_pace(i, stream);
  }
  HIP(hipStreamSynchronize, (void*), stream);
  for (size_t i = 0; i < COUNT; i++) require(got[i * SIZE] == (char)(1 + i % 127), FAILED, "a fill or a copy was lost");
}

/* The first stream has far more to do, so the second would overtake it if it did not wait. */
static void a_stream_waits_for_another(void) {
  enum { FILLS = 50, SIZE = 16 << 20, FIRST = 1, SECOND = 2 };
  char* device = device_memory(SIZE);
  void *first = new_stream(), *second = new_stream(), *event;
  HIP(hipEventCreate, (void**), &event);
  for (int i = 0; i < FILLS; i++) fill_later(device, FIRST, SIZE, first);
  HIP(hipEventRecord, (void*, void*), event, first);
  HIP(hipStreamWaitEvent, (void*, void*, unsigned), second, event, 0);
  fill_later(device, SECOND, 16, second);
  HIP(hipDeviceSynchronize, (void));
  char got = 0;
  copy(&got, device, 1, TO_HOST);
  require(got == SECOND, FAILED, "a stream did not wait for the other");
}

int main(int argc, char** argv) {
  require(argc == 3, BAD_USAGE, "usage: traffic LIBAMDHIP64 LIBRARY");
  load_library(argv[1]);
  /* HIP picks a kernel or the copy engine by size and alignment. 5.2 loops on a fill of one byte at an odd address. */
  const size_t sizes[] = {63, 256, 4099, 70000, 5000001};
  for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
    for (size_t offset = 0; offset < 2; offset++) {
      a_fill_changes_just_its_bytes(sizes[i], offset);
      copies_move_just_their_bytes(sizes[i], offset);
    }
  }
  rings_wrap();
  a_stream_waits_for_another();
  load_library(argv[2]);
  return 0; /* the runtime must shut down too */
}
