#include "core/decode.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace rocmprobe {
namespace {

// Removes the terminal control sequence that `text` begins with, if there is one.
bool consume_escape(std::string_view& text) {
  std::size_t length = 0;
  if (consume(text, "\x1b[")) {
    while (length < text.size() && text[length] >= ' ' && text[length] < '@') ++length;
    ++length;
  } else if (consume(text, "\x1b]")) {
    length = std::min(text.find_first_of("\a\x1b\n"), text.size());
    if (starts_with(text.substr(length), "\a")) ++length;
  } else {
    return any_of(std::initializer_list<const char*>{"\x1b(B", "\x1b\\", "\x1b=", "\x1b>"},
                  [&text](const char* sequence) { return consume(text, sequence); });
  }
  text.remove_prefix(std::min(length, text.size()));
  return true;
}

// Moves what begins with a control character, or one beyond ASCII, from `text` to `plain`.
void consume_special(std::string_view& text, std::string& plain) {
  static constexpr std::pair<std::string_view, std::string_view> replacements[] = {
      {"\r\r\n", "\n"},     {"\r\n", "\n"},        {"\r", "\n"},
      {"\x1a", "\n"},                                                      // line ends, and DOS's end of file
      {"\xc2\xa0", " "},    {"\xe2\x80\xaf", " "}, {"\xe3\x80\x80", " "},  // spaces from web pages
      {"\xef\xbb\xbf", ""}, {"\xe2\x80\x8b", ""}};                         // marks that show nothing
  if (consume_escape(text)) return;
  for (const auto& [special, replacement] : replacements) {
    if (!consume(text, special)) continue;
    plain += replacement;
    return;
  }
  plain += text[0];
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

}  // namespace rocmprobe
