// Auditing bytes in memory, for the tests that try very many inputs.
#pragma once

#include <cstring>

#include "artifacts/inventory.hpp"

namespace rocmprobe {

class MemoryBytes final : public ByteStore {
 public:
  explicit MemoryBytes(std::string_view bytes) : bytes_(bytes) {}
  Span span() { return {*this, bytes_.size()}; }
  // Unchecked, so that a sanitizer sees any read that Span should have stopped.
  void read(std::uint64_t offset, char* out, std::size_t count) override {
    std::memcpy(out, bytes_.data() + offset, count);
  }

 private:
  std::string_view bytes_;
};

inline Inventory scan_memory(std::string_view bytes, bool kernels, const std::string& name = "sample") {
  MemoryBytes store(bytes);
  return take_inventory({read_root(name, store.span(), {kernels})}, {});
}

}  // namespace rocmprobe
