#include "build/settings/writers.hpp"

#include "build/targets/request.hpp"

namespace rocmprobe {
namespace {

constexpr std::string_view command_line_help = "No help, variable specified on the command line.";

bool is_placeholder(const CacheEntry* entry) {
  return entry != nullptr && entry->value.empty() && entry->help == placeholder_help;
}

// Null for none, and for a placeholder.
const CacheEntry* real_entry(const CacheEntry* entry) { return is_placeholder(entry) ? nullptr : entry; }
const CacheEntry* entry_now(const Observed& observed) {
  return real_entry(observed.entry ? &*observed.entry : nullptr);
}
MaybeText text_of(const CacheEntry* entry) { return entry != nullptr ? MaybeText(entry->value) : std::nullopt; }

bool assigns(const Assignments& assignments, const std::string& name) {
  return any_of(assignments, [&name](const Assignment& own) { return own.name == name; });
}

// For an entry that has appeared unseen. Projects use the same help as CMake and hip-config do, so that is not enough.
Writer guesser_of(const CacheEntry& entry, const Circumstances& around, Writer otherwise) {
  const auto is_projects = [&entry](const Assignment& own) {
    return own.name == entry.name && own.is_cached && spells(own, entry.value);
  };
  if (assigns(around.text.of_toolchain, entry.name) || any_of(around.text.assignments, is_projects)) return otherwise;
  if (entry.name == "CMAKE_HIP_ARCHITECTURES")
    return around.has_language && entry.help == "HIP architectures" && !entry.value.empty() ? Writer::cmake : otherwise;
  const bool is_like_hips = is_member({"GPU targets to compile for", "AMD GPU targets to compile for"}, entry.help);
  return around.has_hip_package && is_like_hips && ends_with(entry.name, "_TARGETS") ? Writer::hip_config : otherwise;
}

// What the cache must hold for the next configure: what the user gave, and what nobody would write again.
MaybeWritten worth_keeping(const MaybeWritten& entry, const std::string& name, const Assignments& assignments) {
  if (!entry || !is_arch_entry(name) || entry->writer == Writer::user || entry->writer == Writer::cmake) return entry;
  if (entry->writer == Writer::hip_config || entry->value.empty() || name == "GPU_BUILD_TARGETS") return std::nullopt;
  if (entry->writer == Writer::unknown) return entry;
  bool is_spelled = false;
  bool is_cached_literal = false;
  bool is_cached_computed = false;
  for (const Assignment& own : assignments) {
    is_spelled = is_spelled || spells(own, entry->value);
    if (own.name != name || !own.is_cached) continue;
    // It may have replaced CMake's guess, and would find none to replace.
    if (name == "CMAKE_HIP_ARCHITECTURES" && own.is_forced && own.follows_language) return entry;
    (is_literal(own) ? is_cached_literal : is_cached_computed) = true;
  }
  // A list that the project has worked out may have come from an environment that the next configure lacks.
  return is_spelled || (is_cached_literal && !is_cached_computed) ? std::nullopt : entry;
}

MaybeWritten written_by(const CacheEntry* entry, Writer writer) {
  return entry != nullptr ? MaybeWritten({entry->value, entry->help, writer}) : std::nullopt;
}

// CMake guesses only once, and a build tree needs some list for its HIP language.
bool outlasts_project(const MaybeWritten& kept) { return is_by(kept, Writer::user) || is_by(kept, Writer::cmake); }

// What is compared, to tell what has happened to an entry since the last configure.
struct Evidence {
  const std::string& name;
  const CMakeRun& run;
  const CacheEntry* now;    // the project may have written this
  const CacheEntry* saved;  // but not this
  const History* past;
  const Assignments& assignments;
};

bool has_other_help(const Evidence& facts) {
  return facts.past == nullptr || !facts.past->last || facts.past->last->help != facts.saved->help;
}

// A script may name any entry, if it cannot be read whole.
bool hides_names(const CMakeRun& run) {
  return run.has_unread_script || any_of(run.of_scripts, [](const ListCommand& command) {
           return command.name != "set" ? is_member({"include", "load_cache", "cmake_language"}, command.name)
                                        : !command.arguments.empty() && contains(command.arguments[0], "$");
         });
}

bool is_newer_than_file(const Evidence& facts) {
  return facts.now != nullptr && text_of(facts.now) != text_of(facts.saved);
}

// The project may have replaced it before we could look, so the text of the preset or script is better, where it says.
MaybeWritten given_in_file(const Evidence& facts) {
  const CacheEntry* of_preset = find_entry(facts.run.preset_entries, facts.name);
  const auto of_script = sure_assignment(assignments_in(facts.run.of_scripts), facts.name);
  std::string value = of_script && of_script->is_cached && is_literal(*of_script) ? of_script->value : "";
  if (of_preset != nullptr) value = of_preset->value;
  if (value.empty() || !is_arch_entry(facts.name)) return written_by(facts.now, Writer::user);
  return Written{value, facts.now != nullptr ? facts.now->help : "", Writer::user};
}

bool is_by_script(const Evidence& facts) {
  const auto own = sure_assignment(assignments_in(facts.run.of_scripts), facts.name);
  const bool did_nothing = own && !own->is_forced && facts.saved != nullptr;
  return mentions(facts.run.of_scripts, facts.name) && is_newer_than_file(facts) && !did_nothing;
}

enum class Change {
  defined,
  given_in_file,
  perhaps_given,
  removed,
  edited,
  none,
  by_failed_configure,
  by_unseen_configure,
  before_history,
  appeared
};

struct ChangeRow {
  Change change;
  bool (*applies)(const Evidence& facts);
};

// The first that applies counts.
constexpr ChangeRow change_table[] = {
    {Change::defined,
     [](const Evidence& facts) { return find_entry(facts.run.arguments.defined, facts.name) != nullptr; }},
    {Change::given_in_file,
     [](const Evidence& facts) { return find_entry(facts.run.preset_entries, facts.name) != nullptr; }},
    {Change::given_in_file, is_by_script},
    {Change::perhaps_given, [](const Evidence& facts) { return hides_names(facts.run) && is_newer_than_file(facts); }},
    {Change::removed, [](const Evidence& facts) { return facts.saved == nullptr; }},
    // By -D, in a run that did not get as far as rocmprobe.
    {Change::edited,
     [](const Evidence& facts) { return facts.saved->help == command_line_help && has_other_help(facts); }},
    {Change::before_history, [](const Evidence& facts) { return facts.past == nullptr; }},
    {Change::none, [](const Evidence& facts) { return value_of(facts.past->last) == facts.saved->value; }},
    // One that did not get as far as rocmprobe shows only by a list that the project spells out.
    {Change::by_unseen_configure,
     [](const Evidence& facts) {
       return !facts.past->is_open && !facts.past->reads.empty() && has_other_help(facts) &&
              any_of(facts.assignments, [&facts](const Assignment& own) {
                return own.name == facts.name && own.is_cached && (own.is_forced || !facts.past->last) &&
                       spells(own, facts.saved->value);
              });
     }},
    // set() replaces the help, and a cache editor keeps it.
    {Change::edited,
     [](const Evidence& facts) { return facts.saved->help == placeholder_help || !has_other_help(facts); }},
    {Change::by_failed_configure, [](const Evidence& facts) { return facts.past->is_open; }},
    {Change::appeared, [](const Evidence& facts) { return !facts.past->last; }},
    {Change::edited, [](const Evidence& /*facts*/) { return true; }},
};

void begin_with(History& history, const MaybeWritten& entry) {
  history.kept = history.last = entry;
  history.is_given = is_by(entry, Writer::user) && !value_of(entry).value_or("").empty();
}

}  // namespace

History begin_history(const Observed& observed, const Circumstances& around) {
  const std::string& name = observed.name;
  const CMakeRun& run = around.run;
  const auto past = observed.history ? decode_history(*observed.history) : migrate_history(run.saved, name);
  const CacheEntry* on_disk = find_entry(run.saved, name);
  const Evidence facts{
      name, run, entry_now(observed), real_entry(on_disk), past ? &*past : nullptr, around.text.assignments};
  const Change change = first_of(change_table, [&facts](const ChangeRow& row) { return row.applies(facts); })->change;

  const History before = past.value_or(History{});
  History history{before.last, before.kept, before.reads, true};
  switch (change) {
    case Change::defined:
      begin_with(history,
                 Written{find_entry(run.arguments.defined, name)->value, std::string(command_line_help), Writer::user});
      break;
    case Change::given_in_file:
      begin_with(history, given_in_file(facts));
      break;
    case Change::perhaps_given:
      begin_with(history, written_by(facts.now, guesser_of(*facts.now, around, Writer::unknown)));
      break;
    case Change::removed:
    case Change::edited:
      begin_with(history, written_by(facts.saved, Writer::user));
      break;
    case Change::before_history:
    case Change::appeared:
      begin_with(history, written_by(facts.saved, guesser_of(*facts.saved, around, Writer::unknown)));
      break;
    case Change::by_failed_configure: {
      const Writer writer = before.last ? Writer::project : guesser_of(*facts.saved, around, Writer::project);
      history.last = written_by(facts.saved, writer);
      if (!outlasts_project(history.kept) && (!before.is_gated || writer == Writer::cmake)) history.kept = history.last;
      break;
    }
    case Change::by_unseen_configure:
      history.last = written_by(facts.saved, Writer::project);
      break;
    case Change::none:
      break;
  }
  history.at_start = value_of(history.last);
  // What was worth keeping stays so, whatever has become of the project's files since.
  if (change != Change::none || !observed.history)
    history.kept = worth_keeping(history.kept, name, around.text.assignments);
  const bool was_not_settled = before.is_gated || change == Change::by_unseen_configure;
  history.is_gated = history.was_stale =
      is_arch_entry(name) && ((was_not_settled && history.at_start != value_of(history.kept)) ||
                              (change == Change::removed && is_placeholder(on_disk)));
  if (history.was_stale && before.is_open) history.when_found = before.when_found;
  return history;
}

void update_history(History& history, const Observed& observed, const Circumstances& around) {
  const CacheEntry* entry = entry_now(observed);
  if (text_of(entry) == value_of(history.last)) {
    if (entry != nullptr && history.last) history.last->help = entry->help;
    return;
  }
  const bool may_be_guess = entry != nullptr && !history.last && !observed.precedes_guess;
  history.last = written_by(entry, may_be_guess ? guesser_of(*entry, around, Writer::project) : Writer::project);
  const bool is_under_gate = entry != nullptr && observed.cached_under_gate == entry->value;
  const bool has_been_used = history.is_gated && history.position > 0 && history.kept;
  if (!is_under_gate && !has_been_used && !outlasts_project(history.kept))
    history.kept = worth_keeping(history.last, observed.name, around.text.assignments);
}

MaybeText read_entry(History& history, const Observed& observed) {
  const std::size_t position = history.position++;
  const MaybeText now = value_of(history.last);
  MaybeText seen = now;
  if (is_guess(history.last)) {
    seen.reset();
  } else if (now != history.at_start) {
    // What is cached under one gate is no setting for the next.
    if (now && observed.cached_under_gate == now && position > 0) seen = history.reads[position - 1].entry;
  } else if (is_by(history.last, Writer::project) && position < history.reads.size()) {
    seen = history.reads[position].entry;
  }
  history.reads.resize(std::max(history.reads.size(), position + 1));
  history.reads[position] = {seen, observed.variable};
  return seen;
}

Repair repair_of(const History& history, const std::string& name, const ProjectText& text) {
  Assignments own = assignments_in(text.ahead);
  erase_where(own, [&name](const Assignment& other) { return other.name != name || !other.is_cached; });
  if (!history.kept && own.size() == 1 && !own[0].is_conditional && is_literal(own[0])) return {Written{own[0].value}};
  // An empty entry is as good as none, except to set(CACHE) and to if(DEFINED).
  const auto asks_if_defined = [&name](const ListCommand& command) {
    return is_member(command.arguments, "DEFINED") && mentions({command}, name);
  };
  const bool is_unsure =
      history.at_start ? mentions(text.ahead, name) : !own.empty() || any_of(text.ahead, asks_if_defined);
  const bool was_projects = history.when_found && history.when_found != value_of(history.kept) && !own.empty();
  return {was_projects ? Written{*history.when_found} : history.kept, is_unsure};
}

bool is_arch_entry(const std::string& name) {
  return name == "GPU_BUILD_TARGETS" || any_of(user_setting_names, [&name](const char* own) { return name == own; });
}

}  // namespace rocmprobe
