// One file's bytes, as its container gives them: a span, or a stream that comes only once.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "bytes/span.hpp"

namespace rocmprobe {

// Gives up to `room` bytes, and 0 only at the end, once any checksum has proved right.
using ReadStream = std::function<std::size_t(char* out, std::size_t room)>;

// Enough to tell a format by.
inline constexpr std::size_t head_bytes = 512;

// After head(), use either whole() or read(). Each function throws Unreadable if the bytes cannot be had.
class Input {
 public:
  // `store` is the span's, where nothing else keeps that alive.
  explicit Input(const Span& bytes, std::unique_ptr<ByteStore> store = nullptr);
  explicit Input(ReadStream stream);

  [[nodiscard]] const std::string& head() const { return head_; }
  // Whether whole() costs nothing.
  [[nodiscard]] bool is_seekable() const { return span_.has_value(); }
  // A stream is first copied: to memory if it is small, else to a temporary file.
  Span whole();

  // From the start onwards. Fills `out`, unless the end comes first.
  std::size_t read(char* out, std::size_t room);
  // The same, but the bytes are dropped.
  std::uint64_t skip(std::uint64_t count);
  // Reads a stream to its end, for its checksum. Throws again if it failed before.
  void finish();

 private:
  std::size_t read_stream(char* out, std::size_t room);
  std::string read_block(std::size_t room);

  std::unique_ptr<ByteStore> store_;
  std::optional<Span> span_;
  ReadStream stream_;  // empty once it has ended
  std::optional<Unreadable> failure_;
  std::string head_;
  std::uint64_t position_ = 0;
};

}  // namespace rocmprobe
