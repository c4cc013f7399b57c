#include "audit/decoder.hpp"

#include <new>

#include "audit/bytes.hpp"

namespace rocmprobe {
namespace {

class ZlibDecoder final : public Decoder {
 public:
  ZlibDecoder(const Zlib& zlib, bool has_header) : zlib_(zlib) {
    if (zlib_.init(&stream_, has_header ? 15 : -15, "1", sizeof stream_) != 0) throw std::bad_alloc();
  }
  ZlibDecoder(const Zlib& zlib, ZlibStream& original) : zlib_(zlib) {
    if (zlib_.copy(&stream_, &original) != 0) throw std::bad_alloc();
  }
  ~ZlibDecoder() override { zlib_.end(&stream_); }

  Step step(std::string_view input, char* out, std::size_t room) override {
    constexpr int stream_end = 1;
    constexpr int no_progress = -5;
    stream_.next_in = input.data();
    stream_.avail_in = static_cast<unsigned>(input.size());
    stream_.next_out = out;
    stream_.avail_out = static_cast<unsigned>(room);
    const int result = zlib_.inflate(&stream_, 0);
    if (result != 0 && result != stream_end && result != no_progress) damaged("its deflated data does not decompress");
    return {input.size() - stream_.avail_in, room - stream_.avail_out, result == stream_end};
  }

  std::unique_ptr<Decoder> clone() override { return std::make_unique<ZlibDecoder>(zlib_, stream_); }

 private:
  Zlib zlib_;
  ZlibStream stream_{};
};

class ZstdDecoder final : public Decoder {
 public:
  explicit ZstdDecoder(const Zstd& zstd) : zstd_(zstd), stream_(zstd.create()) {
    if (stream_ == nullptr) throw std::bad_alloc();
  }
  ~ZstdDecoder() override { zstd_.free(stream_); }

  Step step(std::string_view input, char* out, std::size_t room) override {
    ZstdBuffer from{input.data(), input.size(), 0};
    ZstdBuffer to{out, room, 0};
    const std::size_t result = zstd_.decompress(stream_, &to, &from);
    if (zstd_.is_error(result) != 0) damaged("its zstd data does not decompress");
    return {from.position, to.position, result == 0};
  }

  std::unique_ptr<Decoder> clone() override { return nullptr; }

 private:
  Zstd zstd_;
  void* stream_;
};

}  // namespace

std::unique_ptr<Decoder> make_decoder(Compression method, const Codecs& codecs) {
  if (method == Compression::zstd) return std::make_unique<ZstdDecoder>(codecs.zstd());
  return std::make_unique<ZlibDecoder>(codecs.zlib(), method == Compression::zlib);
}

}  // namespace rocmprobe
