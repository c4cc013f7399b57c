#include "audit/codecs.hpp"

#include <type_traits>

#include "audit/bytes.hpp"
#include "host/library.hpp"

namespace rocmprobe {
namespace {

template <class Pointer>
void bind_symbol(Pointer& pointer, const std::string& library, const char* symbol) {
  pointer = find_function<std::remove_pointer_t<Pointer>>(load_library(library), symbol);
  if (pointer == nullptr) {
    throw Unreadable{"holds compressed GPU code, and " + library + " cannot be loaded",
                     "install that library, or run `rocmprobe audit` on the file"};
  }
}

Zlib load_zlib() {
  const std::string library = "libz.so.1";
  Zlib zlib{};
  bind_symbol(zlib.init, library, "inflateInit2_");
  bind_symbol(zlib.inflate, library, "inflate");
  bind_symbol(zlib.copy, library, "inflateCopy");
  bind_symbol(zlib.end, library, "inflateEnd");
  return zlib;
}

Zstd load_zstd() {
  const std::string library = "libzstd.so.1";
  Zstd zstd{};
  bind_symbol(zstd.create, library, "ZSTD_createDStream");
  bind_symbol(zstd.decompress, library, "ZSTD_decompressStream");
  bind_symbol(zstd.is_error, library, "ZSTD_isError");
  bind_symbol(zstd.free, library, "ZSTD_freeDStream");
  return zstd;
}

}  // namespace

Codecs codecs_loaded_on_demand() { return {load_zlib, load_zstd}; }

}  // namespace rocmprobe
