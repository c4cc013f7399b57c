/* The ioctls of /dev/kfd. They are told apart by number alone, since their structs grow between releases. */
#include "fakekfd.h"

enum {
  GET_VERSION = 0x01,
  CREATE_QUEUE = 0x02,
  DESTROY_QUEUE = 0x03,
  SET_MEMORY_POLICY = 0x04,
  GET_CLOCK_COUNTERS = 0x05,
  UPDATE_QUEUE = 0x07,
  CREATE_EVENT = 0x08,
  DESTROY_EVENT = 0x09,
  SET_EVENT = 0x0a,
  RESET_EVENT = 0x0b,
  WAIT_EVENTS = 0x0c,
  SET_SCRATCH_BACKING_VA = 0x11,
  GET_TILE_CONFIG = 0x12,
  SET_TRAP_HANDLER = 0x13,
  GET_PROCESS_APERTURES_NEW = 0x14,
  ACQUIRE_VM = 0x15,
  ALLOC_MEMORY_OF_GPU = 0x16,
  FREE_MEMORY_OF_GPU = 0x17,
  MAP_MEMORY_TO_GPU = 0x18,
  UNMAP_MEMORY_FROM_GPU = 0x19,
  SET_CU_MASK = 0x1a,
  SVM = 0x20,
  SET_XNACK_MODE = 0x21,
  AVAILABLE_MEMORY = 0x23,
  RUNTIME_ENABLE = 0x25,
};

static int get_version(void* data) {
  struct {
    uint32_t major, minor;
  }* args = data;
  args->major = 1;
  args->minor = 15; /* with less, HIP 7 has no managed memory */
  return 0;
}

static int get_clock_counters(void* data) {
  struct {
    uint64_t gpu, cpu, system, frequency;
  }* args = data;
  args->gpu = args->cpu = args->system = now();
  args->frequency = NANOSECONDS_PER_SECOND;
  return 0;
}

struct aperture { /* each range is a first and a last address */
  uint64_t lds[2], scratch[2], gpuvm[2];
  uint32_t gpu_id, pad;
};

/* With a count of 0, the caller asks only how many there are. */
static int get_apertures(void* data) {
  struct {
    struct aperture* list;
    uint32_t count;
  }* args = data;
  uint32_t count = 0;
  long id;
  for (int node = 0; (id = node_setting(node, "gpu_id")) >= 0; node++) {
    if (id == 0) continue; /* a CPU */
    if (args->count && count == args->count) break;
    if (args->count)
      args->list[count] = (struct aperture){.gpu_id = id,
                                            .lds = {1ull << 48, (1ull << 48) + UINT32_MAX},
                                            .scratch = {2ull << 48, (2ull << 48) + UINT32_MAX},
                                            .gpuvm = {1 << 16, (1ull << 47) - 1}};
    count++;
  }
  args->count = count;
  return 0;
}

/* Every GPU reaches all memory already. If that is not reported, ROCr loops for ever at exit, freeing scratch memory.
 */
static int report_mapping_done(void* data) {
  struct {
    uint64_t handle, gpu_ids;
    uint32_t gpus_asked, gpus_done;
  }* args = data;
  args->gpus_done = args->gpus_asked;
  return 0;
}

/* A negative mode asks for the default, which is off. */
static int set_xnack_mode(int32_t* mode) {
  if (*mode < 0) *mode = 0;
  return *mode && read_number("%s/xnack_allowed", topology_folder()) != 1 ? fail(EPERM) : 0;
}

int kfd_ioctl(unsigned number, void* data) {
  trace("ioctl 0x%02x", number);
  switch (number) {
    case GET_VERSION:
      return get_version(data);
    case GET_PROCESS_APERTURES_NEW:
      return get_apertures(data);
    case GET_CLOCK_COUNTERS:
      return get_clock_counters(data);
    case SET_XNACK_MODE:
      return set_xnack_mode(data);
    case ALLOC_MEMORY_OF_GPU:
      return allocate_memory(data);
    case FREE_MEMORY_OF_GPU:
      return free_memory(*(uint64_t*)data);
    case MAP_MEMORY_TO_GPU:
    case UNMAP_MEMORY_FROM_GPU:
      return report_mapping_done(data);
    case AVAILABLE_MEMORY:
      *(uint64_t*)data = 8ull << 30;
      return 0;
    case CREATE_EVENT:
      return create_event(data);
    case DESTROY_EVENT:
      return destroy_event(*(uint32_t*)data);
    case SET_EVENT:
    case RESET_EVENT:
      return set_event(*(uint32_t*)data, number == SET_EVENT);
    case WAIT_EVENTS:
      return wait_events(data);
    case CREATE_QUEUE:
      return create_queue(data);
    case DESTROY_QUEUE:
      return destroy_queue(*(uint32_t*)data);
    case GET_TILE_CONFIG: /* HIP 5.2 aborts without it, in the image extension of ROCr */
    case ACQUIRE_VM:
    case SET_MEMORY_POLICY:
    case SET_SCRATCH_BACKING_VA:
    case SET_TRAP_HANDLER:
    case UPDATE_QUEUE:
    case SET_CU_MASK:
    case SVM:
    case RUNTIME_ENABLE:
      return 0;
    default:
      trace("ioctl 0x%02x refused", number);
      return fail(EINVAL);
  }
}
