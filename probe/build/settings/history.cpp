#include "build/settings/history.hpp"

namespace rocmprobe {
namespace {

constexpr std::pair<std::string_view, Writer> writer_names[] = {{"user", Writer::user},
                                                                {"unknown", Writer::unknown},
                                                                {"project", Writer::project},
                                                                {"CMake", Writer::cmake},
                                                                {"hip-config", Writer::hip_config}};

Writer writer_named(std::string_view name, Writer otherwise) {
  const auto* row = first_of(writer_names, [name](const auto& own) { return own.first == name; });
  return row != nullptr ? row->second : otherwise;
}

// "-" for nothing, else "=" and the text.
std::string encode_field(const MaybeText& text) {
  return text ? "=" + percent_encoded(*text, std::string(unsafe_in_cache) + ",") : "-";
}

MaybeText decode_field(const Strings& fields, std::size_t index) {
  if (index >= fields.size() || !starts_with(fields[index], "=")) return std::nullopt;
  return percent_decoded(fields[index].substr(1));
}

void add_written(Strings& items, const std::string& name, const MaybeWritten& entry) {
  if (!entry) return;
  const std::string writer(writer_names[static_cast<std::size_t>(entry->writer)].first);
  items.push_back(join({name, encode_field(entry->value), encode_field(entry->help), writer}, ","));
}

Written decode_written(const Strings& fields) {
  return {decode_field(fields, 1).value_or(""), decode_field(fields, 2).value_or(""),
          writer_named(fields.back(), Writer::unknown)};
}

// Release 1.1 stored a list: what the entry was left with, its help, who guessed it, and what each read saw.
History history_of_1_1(const CacheEntries& saved, const std::string& name, const Strings& fields) {
  History history;
  MaybeText variable;
  const CacheEntry* used = find_entry(saved, "ROCmProbe_HISTORY");
  for (const std::string& item : words(used != nullptr ? used->value : "", ";")) {
    if (starts_with(item, name + "=")) variable = percent_decoded(item.substr(name.size() + 1));
  }
  for (std::size_t i = 3; i < fields.size(); ++i) {
    const MaybeText entry = decode_field(fields, i);
    history.reads.push_back({entry, entry == variable ? std::nullopt : variable});
  }
  const MaybeText left = decode_field(fields, 0);
  const std::string help = decode_field(fields, 1).value_or("");
  // It did not tell the user's entry from one that the project had made before the first read.
  const MaybeText first = history.reads.empty() ? left : history.reads[0].entry;
  if (left && !(left->empty() && help == placeholder_help)) {
    const Writer writer =
        writer_named(fields.size() > 2 ? fields[2] : "", left == first ? Writer::unknown : Writer::project);
    history.kept = history.last = Written{*left, help, writer};
  }
  history.is_gated = history.is_open = find_entry(saved, "ROCmProbe_UNFINISHED") != nullptr;
  history.when_found = value_of(history.kept);
  return history;
}

// Release 1.0 recorded only the guesses that it met.
std::optional<History> history_of_1_0(const CacheEntries& saved, const CacheEntry& entry) {
  const CacheEntry* guess = find_entry(saved, "ROCmProbe_GUESS_" + entry.name);
  const CacheEntry* held = find_entry(saved, "GPU_BUILD_TARGETS");
  const bool was_gated =
      find_entry(saved, "ROCmProbe_POINTED_AT") != nullptr || (held != nullptr && held->help == placeholder_help);
  if (guess == nullptr && !was_gated) return std::nullopt;
  Writer writer = Writer::unknown;
  if (guess != nullptr && guess->value == entry.value)
    writer = contains(guess->help, "hip-config") ? Writer::hip_config : Writer::cmake;
  // These did not choose that release's install, and find_package writes them.
  if (entry.name == "hip_DIR" || entry.name == "HIP_ROOT_DIR") writer = Writer::cmake;
  const Written written{entry.value, entry.help, writer};
  return History{written, written};
}

}  // namespace

std::string encode_history(const History& history) {
  Strings items;
  add_written(items, "last", history.last);
  add_written(items, "kept", history.kept);
  for (const auto& [entry, variable] : history.reads)
    items.push_back("read," + encode_field(entry) + "," + encode_field(variable));
  if (!history.is_open) return join(items, ";");
  items.push_back(join({"open", encode_field(history.at_start), encode_field(history.when_found),
                        encode_field(history.environment), std::to_string(history.position)},
                       ","));
  if (history.is_gated) items.emplace_back("gated");
  if (history.is_given) items.emplace_back("given");
  if (history.is_unsure) items.emplace_back("unsure");
  if (history.was_stale) items.emplace_back("stale");
  return join(items, ";");
}

History decode_history(const std::string& text) {
  History history;
  const Strings items = words(text, ";");
  for (const std::string& item : items) {
    const Strings fields = split(item, ',');
    if (fields[0] == "last") history.last = decode_written(fields);
    if (fields[0] == "kept") history.kept = decode_written(fields);
    if (fields[0] == "read") history.reads.push_back({decode_field(fields, 1), decode_field(fields, 2)});
    if (fields[0] != "open") continue;
    history.is_open = true;
    history.at_start = decode_field(fields, 1);
    history.when_found = decode_field(fields, 2);
    history.environment = decode_field(fields, 3).value_or("");
    history.position = std::min<std::size_t>(parse_unsigned(fields.back()).value_or(0), history.reads.size());
  }
  history.is_gated = is_member(items, "gated");
  history.is_given = is_member(items, "given");
  history.is_unsure = is_member(items, "unsure");
  history.was_stale = is_member(items, "stale");
  return history;
}

std::optional<History> migrate_history(const CacheEntries& saved, const std::string& name) {
  if (const CacheEntry* record = find_entry(saved, "ROCmProbe_HISTORY_" + name))
    return history_of_1_1(saved, name, split(record->value, ';'));
  const CacheEntry* entry = find_entry(saved, name);
  return entry != nullptr && find_entry(saved, "ROCmProbe_HISTORY") == nullptr ? history_of_1_0(saved, *entry)
                                                                               : std::nullopt;
}

bool is_entry_of_old_history(std::string_view name) {
  return starts_with(name, "ROCmProbe_HISTORY") || starts_with(name, "ROCmProbe_GUESS_") ||
         starts_with(name, "ROCmProbe_TEMPORARY_") || name == "ROCmProbe_UNFINISHED";
}

}  // namespace rocmprobe
