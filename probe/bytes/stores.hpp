// Bytes in a file, or in memory.
#pragma once

#include <functional>

#include "bytes/span.hpp"
#include "host/input_file.hpp"

namespace rocmprobe {

class FileBytes final : public ByteStore {
 public:
  // Throws Unreadable for anything but a regular file that can be opened. `on_read` is told how many bytes each read of
  // the disk took.
  FileBytes(const std::string& path, std::function<void(std::size_t)> on_read);
  Span span() { return {*this, file_.size()}; }
  void read(std::uint64_t offset, char* out, std::size_t count) override;

 private:
  void read_disk(std::uint64_t offset, char* out, std::size_t count);

  InputFile file_;
  std::function<void(std::size_t)> on_read_;
  std::uint64_t buffer_start_ = 0;
  std::string buffer_;  // headers are read a few bytes at a time
};

// Holds the first bytes of a span, so that going back to them costs nothing even in a compressed stream.
class HeadBuffer final : public ByteStore {
 public:
  HeadBuffer(const Span& whole, std::size_t count) : whole_(whole), head_(whole.peek(0, count)) {}
  Span span() { return {*this, whole_.size()}; }
  void read(std::uint64_t offset, char* out, std::size_t count) override;

 private:
  Span whole_;
  std::string head_;
};

}  // namespace rocmprobe
