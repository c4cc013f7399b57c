#include "audit/standalone/readers.hpp"

#include <zlib.h>
#include <zstd.h>

namespace rocmprobe {
namespace {

static_assert(sizeof(ZlibStream) == sizeof(z_stream) &&
              offsetof(ZlibStream, avail_out) == offsetof(z_stream, avail_out));
static_assert(sizeof(ZstdBuffer) == sizeof(ZSTD_inBuffer) && sizeof(ZstdBuffer) == sizeof(ZSTD_outBuffer));

z_stream* real(ZlibStream* stream) { return reinterpret_cast<z_stream*>(stream); }

Zlib linked_zlib() {
  return {[](ZlibStream* stream, int bits, const char* version, int size) {
            return inflateInit2_(real(stream), bits, version, size);
          },
          [](ZlibStream* stream, int flush) { return inflate(real(stream), flush); },
          [](ZlibStream* to, ZlibStream* from) { return inflateCopy(real(to), real(from)); },
          [](ZlibStream* stream) { return inflateEnd(real(stream)); }};
}

Zstd linked_zstd() {
  return {[]() -> void* { return ZSTD_createDStream(); },
          [](void* stream, ZstdBuffer* out, ZstdBuffer* in) {
            return ZSTD_decompressStream(static_cast<ZSTD_DStream*>(stream), reinterpret_cast<ZSTD_outBuffer*>(out),
                                         reinterpret_cast<ZSTD_inBuffer*>(in));
          },
          ZSTD_isError, [](void* stream) { return ZSTD_freeDStream(static_cast<ZSTD_DStream*>(stream)); }};
}

}  // namespace

Readers linked_readers() { return {{linked_zlib, linked_zstd}, read_zip, read_kpack_archive, read_kpack_reference}; }

}  // namespace rocmprobe
