#include "core/decode.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace rocmprobe {
namespace {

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
  // In UTF-8 this byte never follows ASCII: there it is the no-break space of UTF-16 or Latin-1.
  const bool follows_ascii = plain.empty() || is_ascii(plain.back());
  plain += text[0] == '\xa0' && follows_ascii ? ' ' : text[0];
  text.remove_prefix(1);
}

}  // namespace

std::string plain_text(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  while (!text.empty()) {
    std::size_t run = 0;
    while (run < text.size() && (text[run] == '\n' || (text[run] >= ' ' && text[run] <= '~'))) ++run;
    plain += text.substr(0, run);
    text.remove_prefix(run);
    if (!text.empty()) consume_special(text, plain);
  }
  return plain;
}

std::string decode_text(std::string_view bytes) {
  std::string text(bytes);
  const auto is_wide_byte = [](char c) { return c == '\0' || c == '\xfe' || c == '\xff'; };
  text.erase(std::remove_if(text.begin(), text.end(), is_wide_byte), text.end());
  return plain_text(text);
}

}  // namespace rocmprobe
