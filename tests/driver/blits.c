/* The effect of the runtimes' own copy and fill kernels, which they call blits. Without it no code would reach the GPU,
 * and hipMemset and small copies would do nothing. Each struct is one kernel's arguments. */
#include <string.h>

#include "fakekfd.h"

/* ---- ROCr's three, which are bare machine code with no name, and so are told apart by their arguments ---- */

struct rocr_fill {
  uint64_t start, middle, end;
  uint32_t value, grid;
};

/* A copy has a pair for the start of each phase, and then one for the end. */
struct rocr_position {
  uint64_t from, to;
};
enum { ALIGNED_PHASES = 4, MISALIGNED_PHASES = 2 };

const char* imitate_rocr_kernel(const void* arguments, uint32_t grid) {
  if (!arguments) return NULL;
  const struct rocr_position* at = arguments;
  if (at[0].from && at[0].to && at[1].from - at[0].from == at[1].to - at[0].to) {
    int end = at[0].from % 4 == at[0].to % 4 ? ALIGNED_PHASES : MISALIGNED_PHASES;
    copy_memory(at[0].to, at[0].from, at[end].from - at[0].from);
    return "copy";
  }
  const struct rocr_fill* fill = arguments;
  if (fill->grid != grid) return NULL;
  fill_memory(fill->start, fill->end - fill->start, &fill->value, sizeof fill->value);
  return "fill";
}

/* ---- HIP's, which it compiles from OpenCL for its first queue. The number of arguments tells the release. ---- */

/* Before HIP 6.3 a fill has a pointer for each size of element, 1, 2, 4 and so on, of which one is not null. */
static int used_pointer(const uint64_t* pointers, int count) {
  int i = 0;
  while (i < count - 1 && !pointers[i]) i++;
  return i;
}

static void fill_as_hip_5_2(const void* arguments) {
  const struct {
    uint64_t to[4], pattern;
    uint32_t pattern_elements;
    uint64_t offset_elements, repeats;
  }* args = arguments;
  int shift = used_pointer(args->to, 4);
  uint64_t pattern_size = (uint64_t)args->pattern_elements << shift;
  fill_memory(args->to[shift] + (args->offset_elements << shift), args->repeats * pattern_size, on_host(args->pattern),
              pattern_size);
}

static void fill_as_hip_6_1(const void* arguments) {
  const struct {
    uint64_t to[5], pattern;
    uint32_t pattern_elements;
    uint64_t offset_elements, end;
  }* args = arguments;
  int shift = used_pointer(args->to, 5);
  uint64_t to = args->to[shift] + (args->offset_elements << shift);
  fill_memory(to, args->end - to, on_host(args->pattern), (uint64_t)args->pattern_elements << shift);
}

static void fill_as_hip_6_3(const void* arguments) {
  const struct {
    uint64_t to, pattern;
    uint32_t pattern_elements, element_size;
    uint64_t end;
  }* args = arguments;
  fill_memory(args->to, args->end - args->to, on_host(args->pattern),
              (uint64_t)args->pattern_elements * args->element_size);
}

struct copy_with_offsets {
  uint64_t from, to, from_offset, to_offset, count;
  uint32_t detail;
};

/* It counts words, and the detail is the size of the last. With a detail of 8 it counts bytes. */
static void copy_as_hip_5_2(const void* arguments) {
  const struct copy_with_offsets* args = arguments;
  copy_memory(args->to + args->to_offset, args->from + args->from_offset,
              args->detail == 8 ? args->count : (args->count - 1) * 4 + args->detail);
}

/* It counts elements, in the offsets too, and the detail is their size. */
static void copy_aligned(const void* arguments) {
  const struct copy_with_offsets* args = arguments;
  copy_memory(args->to + args->to_offset * args->detail, args->from + args->from_offset * args->detail,
              args->count * args->detail);
}

static void copy_as_hip_6_1(const void* arguments) {
  const struct copy_with_offsets* args = arguments;
  copy_memory(args->to + args->to_offset, args->from + args->from_offset, args->count);
}

static void copy_as_hip_6_3(const void* arguments) {
  const struct { uint64_t from, to, size; }* args = arguments;
  copy_memory(args->to, args->from, args->size);
}

enum { ANY_OTHER = -1 };

/* The first row that fits counts. HIP 6.0 is like 5.2, and later releases are like 6.3. */
static const struct blit {
  const char* name;
  int argument_count;
  void (*imitate)(const void* arguments);
} blits[] = {
    {"__amd_rocclr_fillBufferAligned", 8, fill_as_hip_5_2},
    {"__amd_rocclr_fillBufferAligned", 10, fill_as_hip_6_1},
    {"__amd_rocclr_fillBufferAligned", ANY_OTHER, fill_as_hip_6_3},
    {"__amd_rocclr_copyBuffer", 6, copy_as_hip_5_2},
    {"__amd_rocclr_copyBuffer", 9, copy_as_hip_6_1},
    {"__amd_rocclr_copyBuffer", ANY_OTHER, copy_as_hip_6_3},
    {"__amd_rocclr_copyBufferAligned", ANY_OTHER, copy_aligned},
};

static bool fits(const struct blit* blit, const struct kernel* kernel) {
  return (size_t)kernel->name.size == strlen(blit->name) &&
         memcmp(kernel->name.start, blit->name, kernel->name.size) == 0 &&
         (blit->argument_count == ANY_OTHER || blit->argument_count == kernel->argument_count);
}

/* Every other kernel has no effect. */
void imitate_hip_kernel(const struct kernel* kernel, const void* arguments) {
  for (const struct blit* blit = blits; blit < blits + sizeof blits / sizeof *blits; blit++) {
    if (!fits(blit, kernel)) continue;
    blit->imitate(arguments);
    return;
  }
}
