#include "bytes/span.hpp"

#include <algorithm>

#include "core/limits.hpp"

namespace rocmprobe {

void damaged(const std::string& how) { throw Unreadable{"is damaged: " + how, "build, copy or download it again"}; }

void too_new(const std::string& what) {
  throw Unreadable{"holds " + what + ", which rocmprobe cannot read", "use a newer rocmprobe"};
}

Span Span::part(std::uint64_t offset, std::uint64_t size, std::string_view what) const {
  if (offset > size_ || size > size_ - offset) damaged(std::string(what) + " runs past the end");
  Span part = *this;
  part.start_ += offset;
  part.size_ = size;
  return part;
}

Span Span::from(std::uint64_t offset, std::string_view what) const {
  return part(offset, size_ - std::min(offset, size_), what);
}

void Span::read(std::uint64_t offset, char* out, std::size_t count) const {
  if (count > 0) store_->read(part(offset, count, "a field").start_, out, count);
}

std::string Span::bytes(std::uint64_t offset, std::uint64_t count, std::string_view what) const {
  const Span wanted = part(offset, count, what);
  // No table that we hold whole comes near this, and a forged size must not exhaust memory.
  if (count > 256 * limits::mebibyte) damaged(std::string(what) + " is implausibly large");
  std::string bytes(count, '\0');
  wanted.read(0, bytes.data(), bytes.size());
  return bytes;
}

std::string Span::peek(std::uint64_t offset, std::size_t count) const {
  return offset >= size_ ? "" : bytes(offset, std::min<std::uint64_t>(count, size_ - offset), "a field");
}

std::string Span::c_string(std::uint64_t offset, std::string_view what) const {
  for (std::size_t count = 256; count <= limits::mebibyte; count *= 16) {
    const std::string text = peek(offset, count);
    if (const auto end = text.find('\0'); end != std::string::npos) return text.substr(0, end);
  }
  damaged(std::string(what) + " has no end");
}

std::uint64_t skip_zeros(const Span& bytes, std::uint64_t at) {
  constexpr std::size_t page = 4096;
  while (at < bytes.size()) {
    const std::string block = bytes.peek(at, page - (bytes.start() + at) % page);
    const auto found = block.find_first_not_of('\0');
    if (found != std::string::npos) return at + found;
    at += block.size();
  }
  return at;
}

std::optional<std::uint64_t> find_bytes(const Span& bytes, std::string_view text, std::uint64_t at) {
  constexpr std::size_t stride = 32768;
  for (; at < bytes.size(); at += stride) {
    const auto found = bytes.peek(at, stride + text.size()).find(text);
    if (found != std::string::npos) return at + found;
  }
  return std::nullopt;
}

std::uint64_t number_at(std::string_view bytes, std::size_t at, std::size_t width) {
  if (at > bytes.size() || width > bytes.size() - at) damaged("a header is cut short");
  std::uint64_t number = 0;
  for (std::size_t i = width; i-- > 0;) number = (number << 8U) | static_cast<unsigned char>(bytes[at + i]);
  return number;
}

std::uint64_t big_endian_at(std::string_view bytes, Field field) {
  std::uint64_t number = 0;
  for (std::size_t i = 0; i < field.width; ++i) number = number << 8U | number_at(bytes, field.offset + i, 1);
  return number;
}

std::uint64_t signed_offset_at(std::string_view bytes, std::size_t at) {
  return static_cast<std::uint64_t>(static_cast<std::int64_t>(static_cast<std::int32_t>(number_at(bytes, at, 4))));
}

}  // namespace rocmprobe
