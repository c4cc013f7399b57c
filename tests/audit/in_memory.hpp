// Auditing bytes in memory, for the tests that try very many inputs.
#pragma once

#include <cstring>

#include "audit/containers.hpp"
#include "audit/kpack_links.hpp"
#include "audit/standalone/readers.hpp"

namespace rocmprobe {

class MemorySource final : public ByteSource {
 public:
  explicit MemorySource(std::string_view bytes) : bytes_(bytes) {}
  Span span() { return {*this, bytes_.size()}; }
  // Unchecked, so that a sanitizer sees any read that Span should have stopped.
  void read(std::uint64_t offset, char* out, std::size_t count) override {
    std::memcpy(out, bytes_.data() + offset, count);
  }

 private:
  std::string_view bytes_;
};

inline Inventory scan_memory(std::string_view bytes, bool kernels) {
  MemorySource source(bytes);
  Inventory inventory{{"sample"}, {}, 0};
  scan_bytes(source.span(), {}, false, {linked_readers(), kernels, {}}, inventory);
  link_kpack_archives(inventory);
  return inventory;
}

}  // namespace rocmprobe
