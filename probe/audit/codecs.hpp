// The parts of zlib and zstd that we call. The command links them, and the CMake helper, which may use no library's
// headers, loads them when it meets compressed code. Both have kept this binary interface since their version 1.
#pragma once

#include <cstddef>

namespace rocmprobe {

// z_stream.
struct ZlibStream {
  const char* next_in;
  unsigned avail_in;
  unsigned long total_in;
  char* next_out;
  unsigned avail_out;
  unsigned long total_out;
  const char* message;
  void* state;
  void* allocator[3];
  int data_type;
  unsigned long checksum;
  unsigned long reserved;
};

struct Zlib {
  int (*init)(ZlibStream*, int window_bits, const char* version, int stream_size);
  int (*inflate)(ZlibStream*, int flush);
  int (*copy)(ZlibStream* to, ZlibStream* from);
  int (*end)(ZlibStream*);
};

// ZSTD_inBuffer and ZSTD_outBuffer.
struct ZstdBuffer {
  const char* data;
  std::size_t size;
  std::size_t position;
};

struct Zstd {
  void* (*create)();
  std::size_t (*decompress)(void*, ZstdBuffer* out, ZstdBuffer* in);
  unsigned (*is_error)(std::size_t);
  std::size_t (*free)(void*);
};

// Each throws Unreadable if its library cannot be had.
struct Codecs {
  Zlib (*zlib)();
  Zstd (*zstd)();
};

// From libz.so.1 and libzstd.so.1.
Codecs codecs_loaded_on_demand();

}  // namespace rocmprobe
