// Bytes that we do not trust. Every read goes through a Span, which checks its offset and size.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/message.hpp"

namespace rocmprobe {

// Thrown where an input cannot be judged. The problem follows the file's name, as in "is damaged: ...".
struct Unreadable {
  Message problem;
  Message fix;
};
[[noreturn]] void damaged(const std::string& how);
[[noreturn]] void too_new(const std::string& what);

// Where a span's bytes are kept: a file, a compressed stream, memory.
class ByteStore {
 public:
  ByteStore() = default;
  ByteStore(const ByteStore&) = delete;
  ByteStore& operator=(const ByteStore&) = delete;
  virtual ~ByteStore() = default;
  // The range lies within the store. Throws Unreadable if it cannot be had.
  virtual void read(std::uint64_t offset, char* out, std::size_t count) = 0;
};

class Span {
 public:
  Span() = default;
  Span(ByteStore& store, std::uint64_t size) : store_(&store), size_(size) {}

  [[nodiscard]] std::uint64_t size() const { return size_; }
  // Where it begins in its store.
  [[nodiscard]] std::uint64_t start() const { return start_; }

  // `what` names the part, for the message if it does not fit.
  [[nodiscard]] Span part(std::uint64_t offset, std::uint64_t size, std::string_view what) const;
  [[nodiscard]] Span from(std::uint64_t offset, std::string_view what) const;
  void read(std::uint64_t offset, char* out, std::size_t count) const;
  [[nodiscard]] std::string bytes(std::uint64_t offset, std::uint64_t count, std::string_view what) const;
  // As many of `count` bytes as there are.
  [[nodiscard]] std::string peek(std::uint64_t offset, std::size_t count) const;
  // The text up to a NUL.
  [[nodiscard]] std::string c_string(std::uint64_t offset, std::string_view what) const;

 private:
  ByteStore* store_ = nullptr;
  std::uint64_t start_ = 0;
  std::uint64_t size_ = 0;
};

// The offset of the first byte from `at` on that is not zero, or else the end.
std::uint64_t skip_zeros(const Span& bytes, std::uint64_t at);

// The offset of the first `text` from `at` on.
std::optional<std::uint64_t> find_bytes(const Span& bytes, std::string_view text, std::uint64_t at = 0);

// A little-endian number's place in a header or in a table's row.
struct Field {
  std::size_t offset;
  std::size_t width;
};

std::uint64_t number_at(std::string_view bytes, std::size_t at, std::size_t width);
inline std::uint64_t number_at(std::string_view bytes, Field field) {
  return number_at(bytes, field.offset, field.width);
}
std::uint64_t big_endian_at(std::string_view bytes, Field field);
// A signed 32-bit number, to be added to an address.
std::uint64_t signed_offset_at(std::string_view bytes, std::size_t at);

// Calls `visit` with the bytes of each row of a table, which it reads a block at a time.
template <class Visit>
void for_each_row(const Span& table, std::size_t row_size, Visit visit) {
  for (std::uint64_t at = 0; at < table.size(); at += row_size * 1024) {
    const std::string block = table.peek(at, row_size * 1024);
    for (std::size_t row = 0; row + row_size <= block.size(); row += row_size)
      visit(std::string_view(block).substr(row, row_size));
  }
}

}  // namespace rocmprobe
