// The keys: one set of names and values, which every renderer shares.
#pragma once

#include "targets/gate.hpp"

namespace rocmprobe {

enum class ValueType { text, number, texts, numbers, flags };

struct Value {
  std::string key;
  ValueType type = ValueType::text;
  std::optional<Strings> items;  // nothing: unknown. A text or a number has one item.
};
using Values = std::vector<Value>;

// The keys that one piece of work fills.
enum class KeyGroup { root, compiler, rocm, hip, runtime, devices, targets };

Strings keys_of(KeyGroup group);
// For any group but `targets`.
Values survey_values(Survey& survey, KeyGroup group);
// Every key but the TARGET_ ones.
Values survey_values(Survey& survey);
Values target_values(const Gate& gate);

// The error for whoever needs a key of this group, and finds it unknown.
Finding why_unknown(Survey& survey, KeyGroup group, const std::string& key);

// Lists joined by ';', and flags by a space.
std::string flat_text(const Value& value);

}  // namespace rocmprobe
