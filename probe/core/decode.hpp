// From bytes to the text that a person sees in them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rocmprobe {

// Every line end becomes \n, odd spaces become spaces, and byte order marks and terminal colour codes are removed.
std::string plain_text(std::string_view text);

enum class TextDamage { zero_byte, broken_utf16 };

struct Decoded {
  std::string text;  // empty if there is damage
  std::optional<TextDamage> damage;
};

// A file as plain text. It is UTF-8, unless a byte order mark declares UTF-16. Zeros at its end are padding.
Decoded decode_text(std::string_view bytes);

}  // namespace rocmprobe
