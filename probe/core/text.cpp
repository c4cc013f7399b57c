#include "core/text.hpp"

#include <algorithm>
#include <charconv>
#include <cstdio>

namespace rocmprobe {

bool starts_with(std::string_view text, std::string_view prefix) { return text.substr(0, prefix.size()) == prefix; }

bool ends_with(std::string_view text, std::string_view suffix) {
  return text.size() >= suffix.size() && text.substr(text.size() - suffix.size()) == suffix;
}

bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

bool is_cmake_false(std::string_view text) {
  return is_member({"", "0", "off", "no", "n", "false", "ignore", "notfound"}, lower(text)) ||
         ends_with(text, "-NOTFOUND");
}

bool is_member(const Strings& items, std::string_view item) {
  return std::find(items.begin(), items.end(), item) != items.end();
}

void add_distinct(Strings& items, const std::string& item) {
  if (!is_member(items, item)) items.push_back(item);
}

std::string_view trim(std::string_view text, std::string_view characters) {
  const auto first = text.find_first_not_of(characters);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(characters) - first + 1);
}

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return result;
}

std::string upper(std::string_view text) {
  std::string raised(text);
  for (char& c : raised) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  return raised;
}

bool consume(std::string_view& text, std::string_view prefix) {
  if (!starts_with(text, prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::string_view consume_digits(std::string_view& text) {
  std::size_t length = 0;
  while (length < text.size() && is_digit(text[length])) ++length;
  const auto digits = text.substr(0, length);
  text.remove_prefix(length);
  return digits;
}

std::string_view consume_line(std::string_view& text) {
  const auto line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

Strings split(std::string_view text, char separator) {
  Strings pieces;
  for (;;) {
    const auto end = text.find(separator);
    pieces.emplace_back(text.substr(0, end));
    if (end == std::string_view::npos) return pieces;
    text.remove_prefix(end + 1);
  }
}

Strings words(std::string_view text, std::string_view separators) {
  bool separates[256] = {};  // find_first_of() would call memchr() for each byte
  for (const char c : separators) separates[static_cast<unsigned char>(c)] = true;
  Strings pieces;
  for (std::size_t start = 0, end = 0; end <= text.size(); ++end) {
    if (end < text.size() && !separates[static_cast<unsigned char>(text[end])]) continue;
    if (end > start) pieces.emplace_back(text.substr(start, end - start));
    start = end + 1;
  }
  return pieces;
}

Strings shell_words(std::string_view text) {
  Strings pieces(1);
  char quote = '\0';
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\\' && quote != '\'' && i + 1 < text.size()) {
      pieces.back() += text[++i];
    } else if (c == quote || (quote == '\0' && (c == '"' || c == '\''))) {
      quote = c == quote ? '\0' : c;
    } else if (quote != '\0' || !contains(white_space, {&c, 1})) {
      pieces.back() += c;
    } else if (!pieces.back().empty()) {
      pieces.emplace_back();
    }
  }
  if (pieces.back().empty()) pieces.pop_back();
  return pieces;
}

std::string join(const Strings& items, std::string_view separator) {
  std::string result;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) result += separator;
    result += items[i];
  }
  return result;
}

std::string in_words(const Strings& items, std::string_view conjunction) {
  if (items.size() < 2) return join(items, "");
  return join({items.begin(), items.end() - 1}, ", ") + " " + std::string(conjunction) + " " + items.back();
}

Strings first_few(Strings items, std::size_t most) {
  if (items.size() <= most) return items;
  items[most] = std::to_string(items.size() - most) + " more";
  items.resize(most + 1);
  return items;
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::string in_seconds(double seconds) {
  char text[32];
  std::snprintf(text, sizeof text, "%g s", seconds);
  return text;
}

std::optional<std::uint64_t> parse_unsigned(std::string_view digits, int base) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
  if (error != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
  return value;
}

std::string to_hex(std::uint64_t value, std::size_t least_digits) {
  char buffer[16];
  const std::string digits(buffer, std::to_chars(buffer, buffer + sizeof buffer, value, 16).ptr);
  return std::string(least_digits - std::min(least_digits, digits.size()), '0') + digits;
}

std::string percent_encoded(std::string_view text, std::string_view characters) {
  std::string encoded;
  for (const char c : text) {
    const bool is_plain = c != '%' && characters.find(c) == std::string_view::npos;
    encoded += is_plain ? std::string(1, c) : "%" + upper(to_hex(static_cast<unsigned char>(c), 2));
  }
  return encoded;
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool is_code = text[i] == '%' && i + 2 < text.size();
    decoded += is_code ? static_cast<char>(parse_unsigned(text.substr(i + 1, 2), 16).value_or(0)) : text[i];
    i += is_code ? 2 : 0;
  }
  return decoded;
}

bool natural_less(std::string_view a, std::string_view b) {
  while (!a.empty() && !b.empty()) {
    if (is_digit(a[0]) && is_digit(b[0])) {
      const auto left = consume_digits(a);
      const auto right = consume_digits(b);
      if (left != right) return left.size() != right.size() ? left.size() < right.size() : left < right;
    } else if (a[0] != b[0]) {
      return static_cast<signed char>(a[0]) < static_cast<signed char>(b[0]);  // the same order on every host
    } else {
      a.remove_prefix(1);
      b.remove_prefix(1);
    }
  }
  return a.size() < b.size();
}

std::string shell_quoted(std::string_view text) { return "'" + join(split(text, '\''), "'\\''") + "'"; }

std::string shell_line(const Strings& items) {
  Strings quoted;
  for (const std::string& item : items) {
    bool is_plain = !item.empty();
    for (const char c : item) is_plain = is_plain && (is_letter(c) || is_digit(c) || contains("+,-./:=@_", {&c, 1}));
    quoted.push_back(is_plain ? item : shell_quoted(item));
  }
  return join(quoted, " ");
}

std::string printable(std::string_view text) {
  std::string result;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (c == '\n') {
      result += "\\n";
    } else if (byte < 0x20 || byte == 0x7f) {
      result += "\\x" + to_hex(byte, 2);
    } else {
      result += c;
    }
  }
  return result;
}

std::string in_quotes(std::string_view text, std::size_t longest) {
  return "'" + printable(text.substr(0, longest)) + (text.size() > longest ? "...'" : "'");
}

}  // namespace rocmprobe
