#include "build/targets/request.hpp"

#include <algorithm>

namespace rocmprobe {
namespace {

TargetList parse_given(const std::optional<GivenText>& given, const TargetIds& all, bool droppable = false) {
  TargetList list = given ? parse_list_option(given->text, given->origin, all) : TargetList{};
  for (ListEntry& entry : list) entry.droppable = entry.droppable || droppable;
  return list;
}

TargetList concatenated(TargetList first, const TargetList& second) {
  append(first, second);
  return first;
}

void refuse_bad_setting_name(const std::string& name) {
  for (const char c : name) {
    if (is_letter(c) || c == '_' || (is_digit(c) && !is_digit(name[0]))) continue;
    refuse(malformed(Code::usage, "--setting (SETTING) is " + in_quotes(name) + ", which is not a variable's name",
                     "give the name and not its value: letters, digits and _, with no digit first"));
  }
}

// The settings that name something. rocm_agent_enumerator's "gfx000" on a machine with no GPU does not, and
// nor does the OFF that tells CMake to pass no architectures itself.
std::vector<UserSetting> user_settings(const Machine& machine, const TargetQuery& query) {
  refuse_bad_setting_name(query.setting);
  Strings variables = words(query.setting);
  for (const char* name : user_setting_names) add_distinct(variables, name);
  std::vector<UserSetting> candidates = query.cmake_settings;
  for (const std::string& name : query.inherited ? Strings{} : variables)
    candidates.push_back({name, variable_text(machine, name), "the environment's " + name});
  std::vector<UserSetting> settings;
  for (const UserSetting& candidate : candidates) {
    if (candidate.name == "CMAKE_HIP_ARCHITECTURES" && is_cmake_false(candidate.value)) continue;
    const Strings names = words(lower(candidate.value), list_separators);
    if (any_of(names, [](auto& name) { return name != "gfx000"; })) settings.push_back(candidate);
  }
  return settings;
}

// What a list that is not used names. It must not stop the build, so a malformed one is shown as it is.
Strings named_by(const Survey& survey, const TargetList& list) { return to_strings(targets_named_by(survey, list)); }

Strings named_by(const Survey& survey, const UserSetting& setting, const TargetIds& all) {
  try {
    return named_by(survey, parse_target_list(setting.value, setting.label, all));
  } catch (const Refusal&) {
    return {in_quotes(setting.value)};
  }
}

// Code for plain gfx90a also serves gfx90a:xnack-.
Strings not_served(const Strings& wanted, const Strings& built) {
  Strings missing;
  for (const std::string& id : wanted) {
    if (!is_member(built, id) && !is_member(built, id.substr(0, id.find(':')))) missing.push_back(id);
  }
  return missing;
}

void warn_of_overruled(const Survey& survey, const std::vector<UserSetting>& settings, const TargetIds& all,
                       Request& request) {
  const Strings built = to_strings(ids_of(request.targets));
  for (const UserSetting& setting : settings) {
    const Strings missing = not_served(named_by(survey, setting, all), built);
    if (missing.empty()) continue;
    request.findings.push_back(warning(
        Code::setting_overruled,
        setting.label + " asks for " + in_words(missing) + (missing.size() == 1 ? ", which is" : ", which are") +
            " not built: the project's own list is " + join(built, ","),
        "ask for only that list; or change the project to add it to that list, or to make the list a default"));
  }
}

void warn_of_disagreement(const Survey& survey, const std::vector<UserSetting>& settings, const TargetIds& all,
                          Request& request) {
  const Strings built = to_strings(ids_of(request.targets));
  const std::string used = built.empty() ? in_quotes(settings[0].value) : join(built, ",");
  for (auto other = settings.begin() + 1; other != settings.end(); ++other) {
    const Strings named = named_by(survey, *other, all);
    if (std::is_permutation(named.begin(), named.end(), built.begin(), built.end())) continue;
    request.findings.push_back(warning(
        Code::settings_disagree,
        settings[0].label + " says " + used + ", which is used, and " + other->label + " says " + join(named, ","),
        "set only one of them, or make them agree"));
  }
}

void note_displaced(const Survey& survey, const TargetList& defaults, const std::string& by, const std::string& fix,
                    Request& request) {
  const Strings displaced = not_served(named_by(survey, defaults), to_strings(ids_of(request.targets)));
  if (displaced.empty()) return;
  request.findings.push_back(note(Code::defaults_displaced,
                                  by + " replaces the project's defaults, so " + in_words(displaced) +
                                      (displaced.size() == 1 ? " is" : " are") + " not built",
                                  fix));
}

Request request_for(const Survey& survey, const TargetQuery& query, const std::string& source, const TargetList& list) {
  Request request{source, {}, {}};
  // A weaker variable would not replace the one that says "native".
  TargetQuery advised = query;
  if (source == user_setting_names[0]) advised.setting = source;
  request.targets = resolve_native(survey, list, request.findings, advised);
  refuse_conflicts(ids_of(request.targets), list.empty() ? source : list[0].origin);
  return request;
}

// A malformed list is reported where it is used.
bool names_native(const std::string& text, const TargetIds& all) {
  try {
    return has_native(parse_target_list(text, "", all));
  } catch (const Refusal&) {
    return false;
  }
}

// The entries of one of the project's lists, other than "all" itself.
TargetIds own_entries(const std::optional<GivenText>& given) {
  if (!given) return {};
  Strings entries;
  for (const std::string& entry : words(given->text, list_separators)) {
    if (lower(entry) != all_targets) entries.push_back(entry);
  }
  return ids_of(parse_target_list(join(entries, ","), given->origin));
}

}  // namespace

TargetIds targets_named_by(const Survey& survey, const TargetList& list) {
  return ids_of(expand_native(list, has_native(list) ? visible_archs(survey.devices()) : Strings{}));
}

TargetIds all_of_project(const TargetQuery& query) {
  TargetIds listed = own_entries(query.supported);
  if (listed.empty()) {
    for (const auto& given : {query.list, query.defaults, query.optional}) {
      append(listed, own_entries(given));
    }
  }
  // A project may support gfx90a and gfx90a:xnack+, which cannot be built together. The plain one serves both.
  TargetIds all;
  for (const TargetId& id : listed) {
    const TargetId plain{id.processor};
    if (id == plain || !has_target(listed, plain)) all.push_back(id);
  }
  return all;
}

TargetList allowed_drops(const Machine& machine, const TargetQuery& query) {
  const TargetIds all = all_of_project(query);
  const std::string name = "ROCMPROBE_ALLOW_DROP";
  return concatenated(parse_given(query.allow_drop, all), parse_target_list(variable_text(machine, name), name, all));
}

bool asks_for_native(const Machine& machine, const TargetQuery& query) {
  Strings lists;
  for (const UserSetting& setting : user_settings(machine, query)) lists.push_back(setting.value);
  if (query.inherited) lists.push_back(query.inherited->value);
  for (const auto& given : {query.list ? query.list : query.defaults, query.optional}) {
    if (given) lists.push_back(given->text);
  }
  if (lists.empty() || has_native(allowed_drops(machine, query))) return true;
  if (query.supported) lists.push_back(query.supported->text);
  const TargetIds all = all_of_project(query);
  return any_of(lists, [&all](auto& list) { return names_native(list, all); });
}

TargetList resolve_native(const Survey& survey, const TargetList& list, Findings& findings, const TargetQuery& query) {
  if (!has_native(list)) return expand_native(list, {});
  const Devices& devices = survey.devices();
  for (const Finding& finding : survey.untaken_cards()) add_once(findings, finding);
  if (devices.status != DeviceStatus::ok) {
    const Message message = "the build is for this machine's GPUs (native), but " + why_none(devices).message;
    const std::string fix = "name the architectures, as in " + setting_to_advise(query) + "=gfx942";
    const auto is_required = [](const ListEntry& entry) {
      return entry.id.processor == native_target && !entry.droppable;
    };
    const auto make = none_of(list, is_required) ? warning : is_known(devices.status) ? unmet : undecided;
    findings.push_back(make(Code::no_targets, message, fix, why_none(devices).from));
  }
  return expand_native(list, visible_archs(devices));
}

namespace {

Request strongest_request(const Survey& survey, const TargetQuery& query, const TargetIds& all) {
  const TargetList optional = parse_given(query.optional, all, true);
  const TargetList defaults = concatenated(parse_given(query.defaults, all), optional);
  std::vector<UserSetting> settings = user_settings(survey.machine(), query);

  if (query.list) {
    Request request = request_for(survey, query, "list", concatenated(parse_given(query.list, all), optional));
    if (query.inherited) settings.push_back(*query.inherited);
    warn_of_overruled(survey, settings, all, request);
    return request;
  }
  if (!settings.empty()) {
    Request request =
        request_for(survey, query, settings[0].name, parse_target_list(settings[0].value, settings[0].label, all));
    request.is_from_user = true;
    warn_of_disagreement(survey, settings, all, request);
    note_displaced(survey, defaults, settings[0].label, "add to " + settings[0].label + " what you also want", request);
    return request;
  }
  if (const auto& inherited = query.inherited) {
    Request request = request_for(survey, query, inherited->name,
                                  parse_given(GivenText{inherited->label, inherited->value}, all, true));
    note_displaced(survey, defaults, inherited->label, "to build more, set " + setting_to_advise(query), request);
    return request;
  }
  if (!defaults.empty()) return request_for(survey, query, "default", defaults);
  const std::string native(native_target);
  return request_for(survey, query, native, parse_target_list(native, native));
}

}  // namespace

Request choose_request(const Survey& survey, const TargetQuery& query) {
  const TargetIds all = all_of_project(query);
  Request request = strongest_request(survey, query, all);
  std::vector<UserSetting> hidden;
  for (const UserSetting& setting : query.hidden_settings) {
    // A project with no list for the gate has put its own meaning of "all" in the variable.
    const bool is_spelled_out = all.empty() && lower(setting.value) == all_targets;
    if (!is_cmake_false(setting.value) && !is_spelled_out) hidden.push_back(setting);
  }
  warn_of_overruled(survey, hidden, all, request);
  return request;
}

}  // namespace rocmprobe
