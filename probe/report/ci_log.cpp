#include "report/ci_log.hpp"

#include "core/text.hpp"

namespace rocmprobe {
namespace {

bool is_command_bracket(std::string_view text, std::size_t at) {
  return text[at] == '[' && (ends_with(text.substr(0, at), "##") || ends_with(text.substr(0, at), "##vso"));
}

// Any word may come to begin a line, since CMake wraps its messages. The runner also skips Unicode's spaces.
bool is_command_colon(std::string_view text, std::size_t at) {
  if (text[at] != ':' || !starts_with(text.substr(at), "::")) return false;
  const bool begins_word = at == 0 || !is_ascii(text[at - 1]) || contains(white_space, text.substr(at - 1, 1));
  std::string_view rest = text.substr(at + 2);
  return begins_word && contains(consume_line(rest), "::");
}

}  // namespace

std::string inert_text(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i)
    result += is_command_bracket(text, i) ? "\\x5b" : is_command_colon(text, i) ? "\\x3a" : text.substr(i, 1);
  return result;
}

// Only a string can hold a '#', and no line begins inside one.
std::string inert_json(std::string_view json) {
  std::string result;
  for (std::size_t i = 0; i < json.size(); ++i) result += is_command_bracket(json, i) ? "\\u005b" : json.substr(i, 1);
  return result;
}

}  // namespace rocmprobe
