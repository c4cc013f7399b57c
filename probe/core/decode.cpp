#include "core/decode.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace rocmprobe {
namespace {

struct Encoding {
  std::size_t width = 1;
  bool big_endian = false;
};

Encoding detect_encoding(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (starts_with(bytes, "\xff\xfe\0\0"sv)) return {4, false};
  if (starts_with(bytes, "\0\0\xfe\xff"sv)) return {4, true};
  if (starts_with(bytes, "\xff\xfe")) return {2, false};
  if (starts_with(bytes, "\xfe\xff")) return {2, true};
  // Without a mark, UTF-16 shows in every other byte being zero.
  if (bytes.size() >= 4 && (bytes[0] == 0) == (bytes[2] == 0) && (bytes[1] == 0) == (bytes[3] == 0) &&
      (bytes[0] == 0) != (bytes[1] == 0)) {
    return {2, bytes[0] == 0};
  }
  return {};
}

void append_utf8(std::string& text, std::uint32_t point) {
  const auto put = [&text](std::uint32_t byte) { text += static_cast<char>(byte); };
  if (point < 0x80) return put(point);
  const unsigned tail = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  put((0xff80U >> tail) | (point >> (6 * tail)));
  for (unsigned i = tail; i-- > 0;) put(0x80U | ((point >> (6 * i)) & 0x3fU));
}

std::string widths_to_utf8(std::string_view bytes, Encoding encoding) {
  std::string text;
  std::uint32_t high_surrogate = 0;
  for (; bytes.size() >= encoding.width; bytes.remove_prefix(encoding.width)) {
    std::uint32_t unit = 0;
    for (std::size_t i = 0; i < encoding.width; ++i) {
      unit = (unit << 8U) | static_cast<unsigned char>(bytes[encoding.big_endian ? i : encoding.width - 1 - i]);
    }
    if (unit >= 0xd800 && unit < 0xdc00) {
      high_surrogate = unit - 0xd800;
    } else if (unit >= 0xdc00 && unit < 0xe000) {
      append_utf8(text, 0x10000 + (high_surrogate << 10U) + (unit - 0xdc00));
    } else {
      append_utf8(text, std::min(unit, 0x10ffffU));
    }
  }
  return text;
}

// Removes one terminal control sequence, whose ESC is already gone.
void skip_escape(std::string_view& text) {
  std::size_t end = 0;
  if (consume(text, "[")) {
    while (end < text.size() && text[end] >= ' ' && text[end] < '@') ++end;
  } else if (consume(text, "]")) {
    end = std::min(text.find_first_of("\a\x1b\n"), text.size());
    if (end < text.size() && text[end] != '\a') return text.remove_prefix(end);
  } else {
    consume(text, "(");
  }
  text.remove_prefix(std::min(end + 1, text.size()));
}

// Moves what begins with a control character, or one beyond ASCII, from `text` to `plain`.
void consume_special(std::string_view& text, std::string& plain) {
  static constexpr std::pair<std::string_view, std::string_view> replacements[] = {
      {"\r\r\n", "\n"},     {"\r\n", "\n"},        {"\r", "\n"},           // line ends
      {"\xc2\xa0", " "},    {"\xe2\x80\xaf", " "}, {"\xe3\x80\x80", " "},  // spaces from web pages
      {"\xef\xbb\xbf", ""}, {"\xe2\x80\x8b", ""},  {"\x1a", ""}};          // marks that show nothing
  if (consume(text, "\x1b")) return skip_escape(text);
  for (const auto& [special, replacement] : replacements) {
    if (!consume(text, special)) continue;
    plain += replacement;
    return;
  }
  plain += text[0];
  text.remove_prefix(1);
}

std::string make_plain(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  while (!text.empty()) {
    std::size_t run = 0;
    while (run < text.size() && (text[run] == '\n' || (text[run] >= ' ' && text[run] <= '~'))) ++run;
    plain += text.substr(0, run);
    text.remove_prefix(run);
    if (!text.empty()) consume_special(text, plain);
  }
  plain.erase(plain.find_last_not_of('\0') + 1);
  return plain;
}

}  // namespace

std::string decode_text(std::string_view bytes) {
  const Encoding encoding = detect_encoding(bytes);
  return encoding.width == 1 ? make_plain(bytes) : make_plain(widths_to_utf8(bytes, encoding));
}

}  // namespace rocmprobe
