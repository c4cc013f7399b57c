// Bytes in a file, or in memory. Several threads may read them at once.
#pragma once

#include <functional>
#include <mutex>

#include "bytes/span.hpp"
#include "host/input_file.hpp"

namespace rocmprobe {

class FileBytes final : public ByteStore {
 public:
  // Throws Unreadable for anything but a regular file that can be opened. `on_read` is told how many bytes each read of
  // the disk took.
  FileBytes(const std::string& path, std::function<void(std::size_t)> on_read);
  // A temporary file, which append() fills. Both throw Unreadable if TMPDIR does not take it.
  FileBytes();
  void append(std::string_view bytes);

  Span span() { return {*this, file_.size()}; }
  void read(std::uint64_t offset, char* out, std::size_t count) override;

 private:
  void read_disk(std::uint64_t offset, char* out, std::size_t count);

  InputFile file_;
  std::function<void(std::size_t)> on_read_;
  std::mutex buffer_mutex_;
  std::uint64_t buffer_start_ = 0;
  std::string buffer_;  // headers are read a few bytes at a time
};

// The first bytes of a span in memory, so that going back to them costs nothing even in a compressed stream.
class HeadBuffer final : public ByteStore {
 public:
  HeadBuffer(const Span& whole, std::size_t count) : whole_(whole), head_(whole.peek(0, count)) {}
  Span span() { return {*this, whole_.size()}; }
  void read(std::uint64_t offset, char* out, std::size_t count) override;

 private:
  Span whole_;
  std::string head_;
};

class HeldBytes final : public ByteStore {
 public:
  explicit HeldBytes(std::string bytes) : bytes_(std::move(bytes)) {}
  Span span() { return {*this, bytes_.size()}; }
  void read(std::uint64_t offset, char* out, std::size_t count) override { bytes_.copy(out, count, offset); }

 private:
  std::string bytes_;
};

}  // namespace rocmprobe
