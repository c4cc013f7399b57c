// Decompression, a step at a time, with one interface for every method.
#pragma once

#include <memory>
#include <string_view>

namespace rocmprobe {

enum class Compression { zlib, gzip, zstd, xz, bzip2 };

class Decoder {
 public:
  struct Step {
    std::size_t taken = 0;
    std::size_t given = 0;
    bool ended = false;
  };

  Decoder() = default;
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  virtual ~Decoder() = default;

  // Throws Unreadable on bad data.
  virtual Step step(std::string_view input, char* out, std::size_t room) = 0;
  // Makes it ready for another stream. It keeps its memory.
  virtual void reset() = 0;
};

// The command has adapters/codecs.cpp for this, and the CMake helper bytes/loaded_codecs.cpp. Throws Unreadable if
// the method's library is not available.
std::unique_ptr<Decoder> make_decoder(Compression method);

}  // namespace rocmprobe
