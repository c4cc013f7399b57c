// Small string helpers. All of them treat text as bytes and ignore the locale.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/lists.hpp"

namespace rocmprobe {

using Strings = std::vector<std::string>;

// A text as the user gave it, and the option or keyword that gave it, for messages.
struct GivenText {
  std::string origin;
  std::string text;
};

inline constexpr std::string_view white_space = " \t\r\n\v\f";

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
inline bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

bool starts_with(std::string_view text, std::string_view prefix);
bool ends_with(std::string_view text, std::string_view suffix);
bool contains(std::string_view text, std::string_view part);
// Whether CMake's if() takes this value for false.
bool is_cmake_false(std::string_view text);

bool is_member(const Strings& items, std::string_view item);
void add_distinct(Strings& items, const std::string& item);

std::string_view trim(std::string_view text, std::string_view characters = white_space);
std::string lower(std::string_view text);
std::string upper(std::string_view text);

// Removes `prefix` from the front of `text`, if it is there.
bool consume(std::string_view& text, std::string_view prefix);
// Removes the digits at the front of `text` and returns them.
std::string_view consume_digits(std::string_view& text);
// Removes the first line of `text` and returns it.
std::string_view consume_line(std::string_view& text);

// Every piece between separators, empty ones too.
Strings split(std::string_view text, char separator);
// The pieces between any of `separators` that are not empty.
Strings words(std::string_view text, std::string_view separators = white_space);
// Split at white space, but for what is in quotes or after a backslash. Nothing is expanded.
Strings shell_words(std::string_view text);
// In single quotes, for a shell.
std::string shell_quoted(std::string_view text);
// Joined by spaces, and quoted only where a shell would change them.
std::string shell_line(const Strings& items);
std::string join(const Strings& items, std::string_view separator);
// "a", "a and b", "a, b and c".
std::string in_words(const Strings& items, std::string_view conjunction = "and");
// At most `most` of them, and then one item such as "3 more".
Strings first_few(Strings items, std::size_t most);
// "1 GPU", "2 GPUs".
std::string counted(std::uint64_t count, std::string_view noun);

// "30 s", "0.2 s".
std::string in_seconds(double seconds);

// Digits and nothing else, within 64 bits.
std::optional<std::uint64_t> parse_unsigned(std::string_view digits, int base = 10);
std::string to_hex(std::uint64_t value, std::size_t least_digits = 1);

// With each of `characters`, and each '%', as in %3B.
std::string percent_encoded(std::string_view text, std::string_view characters);
std::string percent_decoded(std::string_view text);

// Orders runs of digits by value, so that llvm-9 comes before llvm-15.
bool natural_less(std::string_view a, std::string_view b);

// Outside text for a terminal: control characters are spelled out, so it stays on one line.
std::string printable(std::string_view text);
// Outside text for a message: printable, cut short if it is long, and in quotes.
std::string in_quotes(std::string_view text, std::size_t longest = 200);

}  // namespace rocmprobe
