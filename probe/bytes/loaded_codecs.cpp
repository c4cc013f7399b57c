// The CMake helper's decoders. It is compiled where zlib's and zstd's headers may be missing, so it loads the libraries
// when it meets compressed code. Both have kept these binary interfaces since their version 1.
#include <new>

#include "bytes/decoder.hpp"
#include "bytes/span.hpp"
#include "host/library.hpp"

namespace rocmprobe {
namespace {

constexpr const char* zlib_soname = "libz.so.1";
constexpr const char* zstd_soname = "libzstd.so.1";

template <class Function>
Function* codec_function(const std::string& library, const char* symbol) {
  if (auto* function = find_function<Function>(load_library(library), symbol)) return function;
  throw Unreadable{"holds compressed GPU code, and " + library + " cannot be loaded",
                   "install that library, or run `rocmprobe audit` on the file"};
}

class LoadedZlib final : public Decoder {
 public:
  explicit LoadedZlib(bool is_gzip) {
    auto* init = codec_function<int(Stream*, int, const char*, int)>(zlib_soname, "inflateInit2_");
    if (init(&stream_, is_gzip ? 31 : 15, "1", sizeof stream_) != 0) throw std::bad_alloc();
  }
  ~LoadedZlib() override { end_(&stream_); }

  Step step(std::string_view input, char* out, std::size_t room) override {
    constexpr int stream_end = 1;
    constexpr int no_progress = -5;
    stream_.next_in = input.data();
    stream_.avail_in = static_cast<unsigned>(input.size());
    stream_.next_out = out;
    stream_.avail_out = static_cast<unsigned>(room);
    const int result = inflate_(&stream_, 0);
    if (result != 0 && result != stream_end && result != no_progress) damaged("its deflated data does not decompress");
    return {input.size() - stream_.avail_in, room - stream_.avail_out, result == stream_end};
  }

  void reset() override { reset_(&stream_); }

 private:
  struct Stream {  // z_stream
    const char* next_in;
    unsigned avail_in;
    unsigned long total_in;
    char* next_out;
    unsigned avail_out;
    unsigned long total_out;
    const char* message;
    void* state;
    void* allocator[3];
    int data_type;
    unsigned long checksum;
    unsigned long reserved;
  };

  int (*inflate_)(Stream*, int) = codec_function<int(Stream*, int)>(zlib_soname, "inflate");
  int (*reset_)(Stream*) = codec_function<int(Stream*)>(zlib_soname, "inflateReset");
  int (*end_)(Stream*) = codec_function<int(Stream*)>(zlib_soname, "inflateEnd");
  Stream stream_{};
};

class LoadedZstd final : public Decoder {
 public:
  LoadedZstd() {
    if (stream_ == nullptr) throw std::bad_alloc();
  }
  ~LoadedZstd() override { free_(stream_); }

  Step step(std::string_view input, char* out, std::size_t room) override {
    Buffer from{input.data(), input.size(), 0};
    Buffer to{out, room, 0};
    const std::size_t result = decompress_(stream_, &to, &from);
    if (is_error_(result) != 0) damaged("its zstd data does not decompress");
    return {from.position, to.position, result == 0};
  }

  void reset() override { reset_(stream_); }

 private:
  struct Buffer {  // ZSTD_inBuffer and ZSTD_outBuffer
    const char* data;
    std::size_t size;
    std::size_t position;
  };
  using Decompress = std::size_t(void*, Buffer* out, Buffer* in);

  Decompress* decompress_ = codec_function<Decompress>(zstd_soname, "ZSTD_decompressStream");
  unsigned (*is_error_)(std::size_t) = codec_function<unsigned(std::size_t)>(zstd_soname, "ZSTD_isError");
  std::size_t (*reset_)(void*) = codec_function<std::size_t(void*)>(zstd_soname, "ZSTD_initDStream");
  std::size_t (*free_)(void*) = codec_function<std::size_t(void*)>(zstd_soname, "ZSTD_freeDStream");
  void* stream_ = codec_function<void*()>(zstd_soname, "ZSTD_createDStream")();
};

}  // namespace

std::unique_ptr<Decoder> make_decoder(Compression method) {
  if (method == Compression::zstd) return std::make_unique<LoadedZstd>();
  if (method == Compression::xz || method == Compression::bzip2)
    throw Unreadable{"holds xz or bzip2 data, which only the rocmprobe command reads", "run `rocmprobe audit` on it"};
  return std::make_unique<LoadedZlib>(method == Compression::gzip);
}

}  // namespace rocmprobe
