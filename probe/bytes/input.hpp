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
  // `stated_size` is what a header says of the stream, if any does.
  explicit Input(ReadStream stream, std::uint64_t stated_size = 0);

  [[nodiscard]] const std::string& head() const { return head_; }
  // Whether whole() costs nothing.
  [[nodiscard]] bool is_seekable() const { return span_.has_value(); }
  // Whether its header says that whole() would be over the limit.
  [[nodiscard]] bool is_over_limit() const;
  // A stream is first copied: to memory if it is small, else to a temporary file.
  Span whole();

  // From the start onwards. Fills `out`, unless the end comes first.
  std::size_t read(char* out, std::size_t room);
  std::string read_block(std::size_t room);
  // The same, but the bytes will come again.
  std::string peek(std::size_t room);
  // The same, but the bytes are dropped.
  std::uint64_t skip(std::uint64_t count);
  // Gives back the bytes that were read last.
  void unread(std::string_view bytes);
  [[nodiscard]] std::uint64_t position() const { return position_; }
  // Of a stream, only once it is finished.
  [[nodiscard]] std::uint64_t size() const { return span_ ? span_->size() : position_; }
  // Reads a stream to its end, for its checksum. Throws again if it failed before.
  void finish();

 private:
  std::size_t read_stream(char* out, std::size_t room);

  std::unique_ptr<ByteStore> store_;
  std::optional<Span> span_;
  ReadStream stream_;  // empty once it has ended
  std::optional<Unreadable> failure_;
  std::string head_;
  std::string ahead_;  // what the stream has given, and read() has not
  std::uint64_t position_ = 0;
  std::uint64_t stated_size_ = 0;
};

}  // namespace rocmprobe
