#include "core/decode.hpp"
#include "core/limits.hpp"
#include "host/files.hpp"

namespace rocmprobe {

Found<std::string> as_text(const Found<std::string>& bytes, const std::string& path) {
  if (bytes.error()) return bytes;
  Decoded decoded = decode_text(*bytes);
  if (!decoded.damage) return std::move(decoded.text);
  const std::error_code error = std::make_error_code(std::errc::illegal_byte_sequence);
  return {error, Fault{decoded.damage == TextDamage::zero_byte ? Fault::zero_byte : Fault::broken_utf16, path, error}};
}

Found<std::string> read_text(const Machine& machine, const std::string& path) {
  return as_text(read_file(machine, path, limits::small_file_bytes), path);
}

}  // namespace rocmprobe
