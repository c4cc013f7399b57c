// Compressed bytes, read as if they were not, in bounded memory and without touching the disk.
//
// Reading forwards streams. Going back restarts from a checkpoint, which is correct but slow, so the first pass
// keeps the pages where GPU code begins: an ELF file's table of sections is at its end, and sends us back to them.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "bytes/decoder.hpp"
#include "bytes/span.hpp"

namespace rocmprobe {

// Whether a reader will come back to a page, and to the padding before it.
enum class Landmark { none, page, page_and_previous };
using FindLandmark = Landmark (*)(std::string_view page);

class UnpackedBytes final : public ByteStore {
 public:
  // `observe` sees every unpacked byte once, in order. Refuses a `size` over the limit.
  UnpackedBytes(const Span& packed, Compression method, std::uint64_t size, FindLandmark find_landmark,
                std::function<void(std::string_view)> observe = {});
  Span span() { return {*this, size_}; }
  void read(std::uint64_t offset, char* out, std::size_t count) override;
  // Unpacks what is left, checks that the stream ends there, and returns how many packed bytes it took.
  std::uint64_t finish();

 private:
  struct Position {
    std::unique_ptr<Decoder> decoder;
    std::uint64_t packed = 0;
    std::uint64_t unpacked = 0;
    bool ended = false;
  };

  std::size_t decode(char* out, std::size_t room);
  void next_window();
  void keep_landmarks(std::string_view block, std::uint64_t start);
  void go_near(std::uint64_t offset);

  Span packed_;
  Compression method_;
  std::uint64_t size_;
  FindLandmark find_landmark_;
  std::function<void(std::string_view)> observe_;

  Position now_;
  std::string input_;  // the packed bytes from input_start_ on
  std::uint64_t input_start_ = 0;
  std::string window_;  // the unpacked bytes that end at now_.unpacked
  std::uint64_t seen_ = 0;
  std::vector<Position> checkpoints_;
  std::map<std::uint64_t, std::string> landmarks_;  // by page number
};

}  // namespace rocmprobe
