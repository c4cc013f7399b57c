// Compressed bytes, read as if they were not, in bounded memory and without touching the disk.
//
// Reading forwards streams. Going back restarts from a checkpoint, which is correct but slow, so the first pass
// keeps the pages where GPU code begins: an ELF file's table of sections is at its end, and sends us back to them.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "audit/bytes.hpp"
#include "audit/decoder.hpp"

namespace rocmprobe {

class UnpackedSource final : public ByteSource {
 public:
  // `observe` sees every unpacked byte once, in order. Refuses a `size` over the limit.
  UnpackedSource(const Span& packed, Compression method, const Codecs& codecs, std::uint64_t size,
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
  Codecs codecs_;
  std::uint64_t size_;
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
