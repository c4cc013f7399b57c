/* The command processor. It reads AQL packets, which the HSA specification describes. No kernel is executed. */
#include "fakekfd.h"

struct signal { /* a signal's handle is its address */
  int64_t kind;
  _Atomic int64_t value;
  uint64_t* mailbox;
  uint32_t event_id, pad;
  uint64_t started, ended;
};

enum { VENDOR = 0, INVALID = 1, DISPATCH = 2, BARRIER_AND = 3, BARRIER_OR = 5 }; /* a packet's type */
enum { VALUE_BARRIER = 2 };                                                      /* a vendor packet's format */
enum { EQUAL, NOT_EQUAL, LESS, NOT_LESS };                                       /* a value barrier's condition */
enum { DEPENDENCY_COUNT = 5 };

struct packet {
  _Atomic uint16_t header; /* the low byte is the type */
  uint8_t vendor_format, unused[5];
  union {
    struct {
      uint32_t unused, grid[3], private_size, group_size;
      const char* descriptor;
      const void* arguments;
    } dispatch;
    const struct signal* dependencies[DEPENDENCY_COUNT];
    struct {
      const struct signal* signal;
      int64_t value, mask;
      uint32_t condition;
    } barrier;
    char body[48];
  };
  struct signal* completion;
};
_Static_assert(sizeof(struct packet) == 64, "an AQL packet has 64 bytes");

static bool dependencies_met(const struct packet* packet, bool one_is_enough) {
  int present = 0, met = 0;
  for (int i = 0; i < DEPENDENCY_COUNT; i++) {
    if (!packet->dependencies[i]) continue;
    present++;
    met += packet->dependencies[i]->value == 0;
  }
  return met == present || (one_is_enough && met > 0);
}

static bool value_met(const struct packet* packet) {
  if (!packet->barrier.signal) return true;
  int64_t value = packet->barrier.signal->value & packet->barrier.mask;
  switch (packet->barrier.condition) {
    case EQUAL:
      return value == packet->barrier.value;
    case NOT_EQUAL:
      return value != packet->barrier.value;
    case LESS:
      return value < packet->barrier.value;
    default:
      return value >= packet->barrier.value;
  }
}

static enum step dispatch(const struct queue* queue, const struct packet* packet) {
  const uint32_t* grid = packet->dispatch.grid;
  struct kernel kernel;
  if (!identify_kernel(packet->dispatch.descriptor, &kernel)) {
    const char* effect = imitate_rocr_kernel(packet->dispatch.arguments, grid[0]);
    if (effect)
      record("blit node=%d %s", queue->node, effect);
    else
      record("unknown node=%d aql=%#x", queue->node, packet->header);
    return STEP_DONE;
  }
  record("dispatch node=%d code=%.*s e_flags=%#x grid=%ux%ux%u kernel=%.*s", queue->node, kernel.target.size,
         kernel.target.start, kernel.e_flags, grid[0], grid[1], grid[2], kernel.name.size, kernel.name.start);
  if (queue->faults) raise_memory_fault(queue->gpu_id);
  if (queue->faults || queue->hangs) return STEP_NEVER;
  if (!queue->writes_nothing) imitate_hip_kernel(&kernel, packet->dispatch.arguments);
  return STEP_DONE;
}

/* Barriers must really wait: they are what orders streams and copies. */
static enum step carry_out(const struct queue* queue, const struct packet* packet) {
  uint8_t type = (uint8_t)packet->header;
  switch (type) {
    case INVALID: /* the write index moves before the packet is filled in, and the header is written last */
      return STEP_NOT_YET;
    case DISPATCH:
      return dispatch(queue, packet);
    case BARRIER_AND:
    case BARRIER_OR:
      return dependencies_met(packet, type == BARRIER_OR) ? STEP_DONE : STEP_NOT_YET;
    case VENDOR: /* the other format in use holds PM4 commands, which flush caches */
      return packet->vendor_format != VALUE_BARRIER || value_met(packet) ? STEP_DONE : STEP_NOT_YET;
    default:
      record("unknown node=%d aql=%#x", queue->node, packet->header);
      return STEP_DONE;
  }
}

static void complete(struct signal* signal, uint64_t started) {
  uint32_t event = signal->mailbox ? signal->event_id : 0;
  signal->started = started;
  signal->ended = now();
  signal->value--; /* from here on, the runtime may free the signal */
  if (event) set_event(event, true);
}

enum step step_aql(const struct queue* queue) {
  uint64_t index = *queue->read_index;
  if (index >= *queue->write_index) return STEP_NOT_YET;
  struct packet* packet = (struct packet*)(queue->ring + index * sizeof *packet % queue->ring_size);
  uint64_t started = now();
  enum step step = carry_out(queue, packet);
  if (step != STEP_DONE) return step;
  struct signal* completion = packet->completion;
  packet->header = INVALID;
  *queue->read_index = index + 1; /* from here on, the runtime may reuse the slot */
  if (completion) complete(completion, started);
  return STEP_DONE;
}
