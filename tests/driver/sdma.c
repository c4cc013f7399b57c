/* The copy engine, with the nine SDMA commands that ROCr uses for linear copies. A command is some 32-bit words, and
 * its first byte is the operation. */
#include <stdlib.h>

#include "fakekfd.h"

enum { NOP = 0, COPY = 1, FENCE = 5, TRAP = 6, POLL = 8, ATOMIC = 10, FILL = 11, TIMESTAMP = 13, FLUSH_CACHES = 17 };

static uint64_t pair(const uint32_t* words) { return words[0] | (uint64_t)words[1] << 32; }

/* A count is stored less one. */
static uint64_t count(uint32_t word) { return (word & 0x3fffffff) + 1; }

/* Without bit 31 it is about a register. ROCr only ever waits for equality. */
static bool poll_met(const uint32_t* word) {
  return !(word[0] >> 31) || (*(_Atomic uint32_t*)pair(word + 1) & word[4]) == word[3];
}

/* The command's length in words, or 0 if it must wait. */
static unsigned carry_out(const struct queue* queue, const uint32_t* word) {
  switch (word[0] & 0xff) {
    case NOP: /* ROCr pads with zeros, so no command wraps. On Vega a NOP's own count may reach past the padding */
      return 1;
    case COPY:                     /* size, options, from, to */
      if (word[0] & 0xff00) break; /* not linear */
      record("sdma node=%d copy", queue->node);
      copy_memory(pair(word + 5), pair(word + 3), count(word[1]));
      return 7;
    case FENCE: /* address, value */
      *(_Atomic uint32_t*)pair(word + 1) = word[3];
      return 4;
    case TRAP: /* event */
      set_event(word[1], true);
      return 2;
    case POLL: /* address, value, mask, interval */
      return poll_met(word) ? 6 : 0;
    case ATOMIC: /* address, operand. It is always a 64-bit add, to a signal's value */
      *(_Atomic uint64_t*)pair(word + 1) += pair(word + 3);
      return 8;
    case FILL: /* address, value, size; it writes whole words */
      fill_memory(pair(word + 1), (count(word[4]) + 3) / 4 * 4, &word[3], sizeof *word);
      return 5;
    case TIMESTAMP: /* address */
      *(uint64_t*)pair(word + 1) = now();
      return 3;
    case FLUSH_CACHES:
      return 5;
    default:
      break;
  }
  record("unknown node=%d sdma=%#x", queue->node, word[0]);
  abort(); /* its length is unknown too, so the next command cannot be found */
}

enum step step_sdma(const struct queue* queue) {
  if (queue->hangs) return STEP_NEVER;
  uint64_t offset = *queue->read_index;
  if (offset >= *queue->write_index) return STEP_NOT_YET;
  unsigned words = carry_out(queue, (const uint32_t*)(queue->ring + offset % queue->ring_size));
  if (words == 0) return STEP_NOT_YET;
  *queue->read_index = offset + words * sizeof(uint32_t);
  return STEP_DONE;
}
