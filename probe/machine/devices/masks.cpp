#include "machine/devices/masks.hpp"

#include <cstdlib>

namespace rocmprobe {
namespace {

// Both runtimes ignore a comma at the end.
Strings mask_entries(std::string_view mask) {
  Strings entries = split(mask, ',');
  if (entries.back().empty()) entries.pop_back();
  return entries;
}

// Any letter case, and a prefix that only one GPU has.
std::optional<std::size_t> rocr_uuid_position(const std::string& entry, const Strings& uuids) {
  if (entry.size() < 5 || entry.size() > 20) return std::nullopt;
  std::optional<std::size_t> position;
  for (std::size_t i = 0; i < uuids.size(); ++i) {
    if (uuids[i] == "GPU-XX" || !starts_with(lower(uuids[i]), entry)) continue;
    if (position) return std::nullopt;
    position = i;
  }
  return position;
}

std::optional<std::size_t> rocr_position(const std::string& entry, const Strings& uuids) {
  if (entry[0] == 'g') return rocr_uuid_position(entry, uuids);
  char* end = nullptr;
  const auto number = static_cast<std::int32_t>(std::strtol(entry.c_str(), &end, 0));
  if (*end != '\0' || number < 0 || static_cast<std::size_t>(number) >= uuids.size()) return std::nullopt;
  return static_cast<std::size_t>(number);
}

// The exact letter case and the first GPU that fits, or a plain decimal number.
std::optional<std::size_t> hip_position(const std::string& entry, const Strings& uuids) {
  for (std::size_t i = 0; starts_with(entry, "GPU-") && i < uuids.size(); ++i) {
    if (starts_with(uuids[i], entry)) return i;
  }
  const auto number = parse_unsigned(entry);
  if (!number || *number >= uuids.size() || std::to_string(*number) != entry) return std::nullopt;
  return *number;
}

}  // namespace

Selection select_as_rocr(std::string_view mask, const Strings& uuids) {
  Selection selection;
  for (const std::string& written : mask_entries(mask)) {
    if (selection.chosen.size() == uuids.size()) break;
    const std::string entry = lower(trim(written));
    if (entry.empty()) return {{}, written};  // the runtime fails to start
    const auto position = rocr_position(entry, uuids);
    if (!position || has_item(selection.chosen, *position)) return {selection.chosen, written};
    selection.chosen.push_back(*position);
  }
  return selection;
}

Strings entries_for_hip(std::string_view mask) {
  if (mask.size() >= 2 && mask.front() == '"' && mask.back() == '"') mask = mask.substr(1, mask.size() - 2);
  return mask_entries(mask);
}

Selection select_as_hip(std::string_view mask, const Strings& uuids) {
  Selection selection;
  for (const std::string& entry : entries_for_hip(mask)) {
    const auto position = hip_position(entry, uuids);
    if (!position) return {selection.chosen, entry};
    if (!has_item(selection.chosen, *position)) selection.chosen.push_back(*position);
  }
  return selection;
}

Selection select_as_old_hip(std::string_view mask, const Strings& uuids) {
  return select_as_hip(mask, Strings(uuids.size()));
}

}  // namespace rocmprobe
