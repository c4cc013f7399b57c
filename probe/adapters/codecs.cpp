// The command's decoders, from the zlib and zstd that it links.
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <new>

#include "bytes/decoder.hpp"
#include "bytes/span.hpp"

namespace rocmprobe {
namespace {

class ZlibDecoder final : public Decoder {
 public:
  explicit ZlibDecoder(bool has_header) {
    if (inflateInit2(&stream_, has_header ? MAX_WBITS : -MAX_WBITS) != Z_OK) throw std::bad_alloc();
  }
  explicit ZlibDecoder(z_stream& original) {
    if (inflateCopy(&stream_, &original) != Z_OK) throw std::bad_alloc();
  }
  ~ZlibDecoder() override { inflateEnd(&stream_); }

  Step step(std::string_view input, char* out, std::size_t room) override {
    stream_.next_in = reinterpret_cast<const Bytef*>(input.data());
    stream_.avail_in = static_cast<uInt>(input.size());
    stream_.next_out = reinterpret_cast<Bytef*>(out);
    stream_.avail_out = static_cast<uInt>(room);
    const int result = inflate(&stream_, Z_NO_FLUSH);
    if (result != Z_OK && result != Z_STREAM_END && result != Z_BUF_ERROR)
      damaged("its deflated data does not decompress");
    return {input.size() - stream_.avail_in, room - stream_.avail_out, result == Z_STREAM_END};
  }

  std::unique_ptr<Decoder> clone() override { return std::make_unique<ZlibDecoder>(stream_); }

 private:
  z_stream stream_{};
};

class ZstdDecoder final : public Decoder {
 public:
  ZstdDecoder() {
    if (stream_ == nullptr) throw std::bad_alloc();
  }
  ~ZstdDecoder() override { ZSTD_freeDStream(stream_); }

  Step step(std::string_view input, char* out, std::size_t room) override {
    ZSTD_inBuffer from{input.data(), input.size(), 0};
    ZSTD_outBuffer to{out, room, 0};
    const std::size_t result = ZSTD_decompressStream(stream_, &to, &from);
    if (ZSTD_isError(result) != 0) damaged("its zstd data does not decompress");
    return {from.pos, to.pos, result == 0};
  }

 private:
  ZSTD_DStream* stream_ = ZSTD_createDStream();
};

}  // namespace

std::unique_ptr<Decoder> make_decoder(Compression method) {
  if (method == Compression::zstd) return std::make_unique<ZstdDecoder>();
  return std::make_unique<ZlibDecoder>(method == Compression::zlib);
}

}  // namespace rocmprobe
