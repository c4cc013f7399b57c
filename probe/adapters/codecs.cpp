// The command's decoders, from the libraries that it links.
#define ZLIB_CONST
#include <bzlib.h>
#include <lzma.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <new>

#include "bytes/decoder.hpp"
#include "bytes/span.hpp"
#include "core/limits.hpp"

namespace rocmprobe {
namespace {

[[noreturn]] void window_too_large() {
  throw Unreadable{"is compressed with a window over the limit of 128 MiB", "unpack it, and audit the result"};
}

// zlib, liblzma and libbz2 name these fields alike. Returns what `call` does, and sets how far that got.
template <class Stream, class Call>
auto run_stream(Stream& stream, std::string_view input, void* out, std::size_t room, Decoder::Step& step, Call call) {
  stream.next_in = reinterpret_cast<decltype(stream.next_in)>(const_cast<char*>(input.data()));
  stream.avail_in = static_cast<unsigned>(input.size());
  stream.next_out = static_cast<decltype(stream.next_out)>(out);
  stream.avail_out = static_cast<unsigned>(room);
  const auto result = call();
  step.taken = input.size() - stream.avail_in;
  step.given = room - stream.avail_out;
  return result;
}

class ZlibDecoder final : public Decoder {
 public:
  explicit ZlibDecoder(bool is_gzip) {
    if (inflateInit2(&stream_, is_gzip ? MAX_WBITS + 16 : MAX_WBITS) != Z_OK) throw std::bad_alloc();
  }
  ~ZlibDecoder() override { inflateEnd(&stream_); }

  Step step(std::string_view input, char* out, std::size_t room) override {
    Step step;
    const int result = run_stream(stream_, input, out, room, step, [this] { return inflate(&stream_, Z_NO_FLUSH); });
    if (result == Z_MEM_ERROR) throw std::bad_alloc();
    step.ended = result == Z_STREAM_END;
    if (result != Z_OK && result != Z_BUF_ERROR && !step.ended) damaged("its deflated data does not decompress");
    return step;
  }

  void reset() override { inflateReset(&stream_); }

 private:
  z_stream stream_{};
};

class XzDecoder final : public Decoder {
 public:
  XzDecoder() { reset(); }
  ~XzDecoder() override { lzma_end(&stream_); }

  Step step(std::string_view input, char* out, std::size_t room) override {
    Step step;
    const lzma_ret result =
        run_stream(stream_, input, out, room, step, [this] { return lzma_code(&stream_, LZMA_RUN); });
    if (result == LZMA_MEM_ERROR) throw std::bad_alloc();
    if (result == LZMA_MEMLIMIT_ERROR) window_too_large();
    step.ended = result == LZMA_STREAM_END;
    if (result != LZMA_OK && result != LZMA_BUF_ERROR && !step.ended) damaged("its xz data does not decompress");
    return step;
  }

  void reset() override {
    if (lzma_stream_decoder(&stream_, 129 * limits::mebibyte, 0) != LZMA_OK) throw std::bad_alloc();
  }

 private:
  lzma_stream stream_{};
};

class Bzip2Decoder final : public Decoder {
 public:
  Bzip2Decoder() { reset(); }
  ~Bzip2Decoder() override { BZ2_bzDecompressEnd(&stream_); }

  Step step(std::string_view input, char* out, std::size_t room) override {
    Step step;
    const int result = run_stream(stream_, input, out, room, step, [this] { return BZ2_bzDecompress(&stream_); });
    if (result == BZ_MEM_ERROR) throw std::bad_alloc();
    step.ended = result == BZ_STREAM_END;
    if (result != BZ_OK && !step.ended) damaged("its bzip2 data does not decompress");
    return step;
  }

  void reset() override {
    BZ2_bzDecompressEnd(&stream_);
    if (BZ2_bzDecompressInit(&stream_, 0, 0) != BZ_OK) throw std::bad_alloc();
  }

 private:
  bz_stream stream_{};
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
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) throw std::bad_alloc();
    if (ZSTD_getErrorCode(result) == ZSTD_error_frameParameter_windowTooLarge) window_too_large();
    if (ZSTD_isError(result) != 0) damaged("its zstd data does not decompress");
    return {from.pos, to.pos, result == 0};
  }

  void reset() override { ZSTD_initDStream(stream_); }

 private:
  ZSTD_DStream* stream_ = ZSTD_createDStream();
};

}  // namespace

std::unique_ptr<Decoder> make_decoder(Compression method) {
  if (method == Compression::zstd) return std::make_unique<ZstdDecoder>();
  if (method == Compression::xz) return std::make_unique<XzDecoder>();
  if (method == Compression::bzip2) return std::make_unique<Bzip2Decoder>();
  return std::make_unique<ZlibDecoder>(method == Compression::gzip);
}

}  // namespace rocmprobe
