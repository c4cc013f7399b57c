#include "build/settings/reading.hpp"

#include "build/settings/remembering.hpp"

namespace rocmprobe {
namespace {

void edit_entry(Tracked& own, const MaybeWritten& entry, SettingsReading& reading) {
  const std::string& name = own.observed.name;
  own.history.last = entry;
  if (entry) {
    own.observed.entry = CacheEntry{name, entry->value, entry->help};
    reading.edits.push_back({CacheEdit::plain, *own.observed.entry});
  } else {
    own.observed.entry.reset();
    reading.edits.push_back({CacheEdit::remove, {name, {}}});
  }
}

// For an entry that a failed configure, or an earlier release, has left.
void repair(Tracked& own, const Snapshot& snapshot, SettingsReading& reading) {
  History& history = own.history;
  history.was_stale = history.was_stale && value_of(history.last) == history.at_start;
  if (!history.was_stale) return;
  const auto [entry, is_unsure] = repair_of(history, own.observed.name, snapshot.around.text);
  history.at_start = value_of(history.kept);
  history.is_unsure = is_unsure;
  edit_entry(own, entry, reading);
}

// Null if it was not observed.
Tracked* find_setting(std::vector<Tracked>& all, const std::string& name) {
  return first_of(all, [&name](const Tracked& own) { return own.observed.name == name; });
}

Strings names_for_gate(const Snapshot& snapshot) {
  Strings names = words(snapshot.own_setting);
  for (const char* name : user_setting_names) add_distinct(names, name);
  return names;
}

// An enclosing gate has considered the cache and the environment. What is news to it is a variable that has been set
// since, and what the user gave under a name that it did not know.
std::string setting_under_gate(const Tracked& own, const std::string& cached, const Snapshot& snapshot) {
  const Observed& observed = own.observed;
  if (is_arch_entry(observed.name)) {
    const bool is_news = observed.name != "PYTORCH_ROCM_ARCH" && observed.variable != snapshot.inherited;
    return is_news ? observed.variable.value_or("") : "";
  }
  if (is_member(snapshot.inherited_settings, observed.name)) return {};
  return observed.variable.value_or(is_users(own.history.kept) && !cached.empty() ? cached : environment_of(observed));
}

// What a file of the user's sets `name` to, as it is written there, if the variable has come to be another `value`.
MaybeText replaced_in(const Assignments& users, const std::string& name, const std::string& value,
                      const ProjectText& text) {
  const auto own = sure_assignment(users, name);
  if (!own || spells(*own, value)) return std::nullopt;
  const auto replaces_it = [&](const Assignment& other) {
    return other.name == name && (other.is_forced || !other.is_cached) && spells(other, value);
  };
  return is_literal(*own) || any_of(text.assignments, replaces_it) ? MaybeText(own->value) : std::nullopt;
}

void add_losses(const Tracked& own, const std::string& cached, const Circumstances& around, GateSettings& gate) {
  const std::string& name = own.observed.name;
  const History& history = own.history;
  if (own.observed.variable && !cached.empty() && own.observed.variable != cached)
    gate.hidden.push_back({name, cached, "the cache's " + name});
  if (history.kept && is_by(history.kept, Writer::user) && !is_member({"", cached}, history.kept->value))
    gate.hidden.push_back({name, history.kept->value, "the " + name + " that you gave"});
  // A toolchain file's default yields to the user's entry.
  const std::string value = own.observed.variable.value_or(cached);
  if (const MaybeText lost = replaced_in(around.text.of_toolchain, name, value, around.text);
      lost && !is_users(history.kept) && lost != cached)
    gate.hidden.push_back({name, *lost, "the toolchain file's " + name});
  if (const MaybeText lost = replaced_in(assignments_in(around.run.of_scripts), name, cached, around.text);
      lost && contains(*lost, "$"))
    gate.hidden.push_back({name, *lost, "the -C script's " + name});
  if (!is_member({"", environment_of(own.observed)}, history.environment))
    gate.hidden.push_back({name, history.environment, "the environment's " + name});
}

void read_for_gate(std::vector<Tracked>& all, const Snapshot& snapshot, SettingsReading& reading) {
  GateSettings& gate = reading.gate;
  Strings new_variables;
  for (const std::string& name : names_for_gate(snapshot)) {
    Tracked* own = find_setting(all, name);
    if (own == nullptr) continue;
    History& history = own->history;
    const MaybeText& variable = own->observed.variable;
    const MaybeText earlier =
        history.position < history.reads.size() ? history.reads[history.position].variable : MaybeText{};
    const std::string cached = read_entry(history, own->observed).value_or("");
    const std::string value =
        snapshot.inherited ? setting_under_gate(*own, cached, snapshot) : variable.value_or(cached);
    const bool is_projects = !variable && is_by(history.last, Writer::project) && !is_users(history.kept);
    const bool is_set_in_code =
        variable && variable != cached && !sure_assignment(snapshot.around.text.of_toolchain, name);
    if (!value.empty())
      gate.used.push_back({name, value, (is_projects || is_set_in_code ? "the project's " : "") + name});
    if (snapshot.inherited) continue;

    if (variable && variable != earlier) new_variables.push_back(name);
    add_losses(*own, cached, snapshot.around, gate);
    // A configure that met no gate has left it, and so it may have kept a newer default from taking effect.
    const bool is_left_over =
        is_arch_entry(name) && history.at_start && !history.kept && history.at_start == value_of(history.last);
    if (is_left_over || history.is_unsure) {
      // Make builds as soon as the configure that it has run ends.
      if (snapshot.around.run.arguments.is_by_make) gate.unsure_entry = name;
      reading.must_repeat = !snapshot.around.run.arguments.is_by_make;
    }
    if (history.was_stale && value.empty() && (earlier || mentions(snapshot.around.run.of_scripts, name)))
      gate.stale_entry = name;
    if (variable || !history.last || is_member({"", cached}, history.last->value)) continue;
    gate.ignored.push_back({name, history.last->value, history.last->writer});
    // Under this gate, such a leftover would hide that the same list is forced again.
    if (snapshot.is_top_directory && is_arch_entry(name) && is_by(history.last, Writer::project) &&
        !is_users(history.kept))
      edit_entry(*own, history.kept = std::nullopt, reading);
  }
  // Projects copy one of these variables to another. One that is new, and has the value of a leftover, is such a copy.
  erase_where(gate.used, [&](const UserSetting& setting) {
    const auto is_source = [&setting](const IgnoredSetting& other) {
      return other.writer == Writer::project && other.value == setting.value;
    };
    const bool is_copy = is_member(new_variables, setting.name) && any_of(gate.ignored, is_source);
    if (Tracked* own = find_setting(all, setting.name); is_copy && own != nullptr)
      own->history.reads[own->history.position - 1].variable.reset();
    return is_copy;
  });
  if (const Tracked* own = find_setting(all, "GPU_BUILD_TARGETS");
      own != nullptr && is_by(own->history.kept, Writer::user))
    gate.given_build_targets = value_of(own->history.kept).value_or("");
}

// Only what the user gave. What the project sets is what is watched.
void read_for_watch(const std::vector<Tracked>& all, const Snapshot& snapshot, GateSettings& gate) {
  std::vector<UserSetting> of_environment;
  for (const auto& [observed, history] : all) {
    if (!observed.is_in_cache_too) continue;
    const std::string& name = observed.name;
    const auto sets_it = [&name](const Assignment& own) { return own.name == name; };
    const ProjectText& text = snapshot.around.text;
    const std::string now = observed.variable.value_or(value_of(history.last).value_or(""));
    if (history.kept && is_users(history.kept)) {
      const MaybeText lost = replaced_in(assignments_in(snapshot.around.run.of_scripts), name, now, text);
      gate.used.push_back({name, lost && contains(*lost, "$") ? *lost : history.kept->value,
                           is_by(history.kept, Writer::user) ? name : "the cache's " + name});
    } else if (any_of(text.of_toolchain, sets_it)) {
      gate.used.push_back(
          {name, replaced_in(text.of_toolchain, name, now, text).value_or(now), "the toolchain file's " + name});
    }
    const std::string place = observed.environment.empty() ? "the remembered environment's " : "the environment's ";
    if (const std::string given = environment_of(observed); !given.empty())
      of_environment.push_back({name, given, place + name});
  }
  append(gate.used, of_environment);
}

void settle(Tracked& own, SettingsReading& reading) {
  const std::optional<CacheEntry>& entry = own.observed.entry;
  const MaybeWritten& kept = own.history.kept;
  if (value_of(kept) != (entry ? MaybeText(entry->value) : std::nullopt)) edit_entry(own, kept, reading);
  if (own.history.last && kept) own.history.last->writer = kept->writer;
}

// A gate that is in force at our first sight of the cache is another copy's, and needs its entries.
bool may_clear_cache(const Snapshot& snapshot) {
  return !snapshot.is_under_gate && (snapshot.purpose == Purpose::search || snapshot.purpose == Purpose::gate);
}

Tracked track(const Observed& observed, const Snapshot& snapshot, SettingsReading& reading) {
  Tracked own{observed, {}};
  if (!observed.is_in_cache_too) return own;
  own.history =
      observed.is_new ? begin_history(observed, snapshot.around) : decode_history(observed.history.value_or(""));
  update_history(own.history, observed, snapshot.around);
  if (!observed.is_new) return own;
  if (may_clear_cache(snapshot) && is_arch_entry(observed.name)) repair(own, snapshot, reading);
  own.history.when_found = value_of(own.history.last);
  return own;
}

}  // namespace

SettingsReading read_settings(const Snapshot& snapshot) {
  const Purpose purpose = snapshot.purpose;
  const bool is_watch = purpose == Purpose::watch || purpose == Purpose::close_watch;
  SettingsReading reading;
  std::vector<Tracked> all;
  for (const Observed& observed : snapshot.settings) all.push_back(track(observed, snapshot, reading));
  remember_environment(all, snapshot, is_watch ? "ROCmProbe_ENV_WATCH_" : "ROCmProbe_ENV_", reading);

  if (purpose == Purpose::gate) read_for_gate(all, snapshot, reading);
  if (purpose == Purpose::watch) read_for_watch(all, snapshot, reading.gate);
  for (Tracked& own : all) {
    const Observed& observed = own.observed;
    if (purpose == Purpose::watch) reading.values.push_back({observed.name, environment_of(observed)});
    if (!observed.is_in_cache_too) continue;
    if (is_arch_entry(observed.name)) {
      if (is_by(own.history.last, Writer::cmake)) reading.guess = value_of(own.history.last).value_or("");
      own.history.is_gated = own.history.is_gated || purpose == Purpose::gate;
      if (purpose == Purpose::close && own.history.is_gated) settle(own, reading);
    } else if ((purpose == Purpose::search || purpose == Purpose::gate) && observed.name != snapshot.own_setting) {
      reading.values.push_back(
          {observed.name, observed.variable.value_or(read_entry(own.history, observed).value_or(""))});
    }
    if (purpose == Purpose::close || purpose == Purpose::close_watch) own.history.is_open = false;
    reading.edits.push_back({CacheEdit::internal,
                             {(is_watch ? "ROCmProbe_WATCH_" : "ROCmProbe_ENTRY_") + observed.name,
                              encode_history(own.history), "Who wrote that entry"}});
  }
  for (const CacheEntry& entry : snapshot.around.run.saved) {
    if (may_clear_cache(snapshot) && is_entry_of_old_history(entry.name))
      reading.edits.push_back({CacheEdit::remove, entry});
  }
  return reading;
}

}  // namespace rocmprobe
