// Compressed GPU code, read as if it were not, in bounded memory and without touching the disk.
#pragma once

#include <mutex>

#include "bytes/budget.hpp"
#include "bytes/decoder.hpp"
#include "bytes/span.hpp"

namespace rocmprobe {

// Throws Unreadable if one member or bundle of this size is over the limit.
void check_unpacked_size(std::uint64_t size);

// zstd's window is as large as the data, up to 128 MiB. Only one thread at a time unpacks more than this, which with
// its other buffers keeps each under 64 MB.
inline constexpr std::uint64_t large_window_bytes = 44 * limits::mebibyte;

// Reading forwards streams. Going far back starts again from the beginning. It serves one thread.
class UnpackedBytes final : public ByteStore {
 public:
  UnpackedBytes(const Span& packed, Compression method, std::uint64_t size, UnpackBudget& budget);
  ~UnpackedBytes() override;
  Span span() { return {*this, size_}; }
  void read(std::uint64_t offset, char* out, std::size_t count) override;
  // Unpacks what is left, checks that the stream ends there, and returns how many packed bytes it took.
  std::uint64_t finish();

 private:
  std::size_t decode(char* out, std::size_t room);
  void next_window();
  void restart();

  Span packed_;
  Compression method_;
  std::uint64_t size_;
  UnpackBudget& budget_;

  std::unique_lock<std::mutex> large_window_;
  std::unique_ptr<Decoder> decoder_;
  std::uint64_t taken_ = 0;
  std::uint64_t given_ = 0;
  bool ended_ = false;
  std::string input_;  // the packed bytes from input_start_ on
  std::uint64_t input_start_ = 0;
  std::string window_;  // the unpacked bytes that end at given_
};

}  // namespace rocmprobe
