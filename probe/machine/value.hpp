// A key and its value, which every renderer shares.
#pragma once

#include "core/text.hpp"

namespace rocmprobe {

enum class ValueType { text, number, texts, numbers, flags };

// Nothing: unknown. A text or a number has one item.
using Items = std::optional<Strings>;

struct Value {
  std::string key;
  ValueType type = ValueType::text;
  Items items;
};
using Values = std::vector<Value>;

// An empty text is unknown.
inline Items text_items(const std::string& text) { return text.empty() ? std::nullopt : Items(Strings{text}); }

// Lists joined by ';', and flags as a shell reads them.
inline std::string flat_text(const Value& value) {
  const Strings items = value.items.value_or(Strings{});
  return value.type == ValueType::flags ? shell_line(items) : join(items, ";");
}

}  // namespace rocmprobe
