#include "apps/rocmprobe/commands.hpp"

#include "host/console.hpp"
#include "report/standalone/json.hpp"
#include "report/standalone/shell.hpp"
#include "report/standalone/text.hpp"

namespace rocmprobe {
namespace {

// An answer is withheld if there is an error, so that no script goes on with half of one.
Answer all_or_nothing(const Survey& survey, std::string out, Findings findings) {
  apply_strict(findings, survey.options().strict);
  return {exit_status(findings) == Exit::yes ? std::move(out) : "", std::move(findings)};
}

KeyGroup group_of_key(const std::string& key) {
  Strings all;
  for (const KeyGroup group : {KeyGroup::root, KeyGroup::compiler, KeyGroup::rocm, KeyGroup::hip, KeyGroup::runtime,
                               KeyGroup::devices, KeyGroup::targets}) {
    const Strings keys = keys_of(group);
    if (is_member(keys, key)) return group;
    all.insert(all.end(), keys.begin(), keys.end());
  }
  refuse(malformed(Code::usage, in_quotes(key) + " is not a key", "use one of " + join(all, ", ")));
}

std::vector<Component> needed_versions(const std::string& list) {
  std::vector<Component> needed;
  for (const std::string& name : words(lower(list), list_separators)) {
    if (name != "rocm" && name != "hip") {
      refuse(malformed(Code::usage, "--need names " + in_quotes(name), "give rocm, hip or rocm,hip"));
    }
    needed.push_back(name == "rocm" ? Component::rocm : Component::hip);
  }
  if (needed.empty()) refuse(malformed(Code::usage, "--need is given, but empty", "give rocm, hip or rocm,hip"));
  return needed;
}

void check_prefix(const std::string& prefix) {
  for (const char c : prefix) {
    if (is_letter(c) || c == '_' || (is_digit(c) && !is_digit(prefix[0]))) continue;
    refuse(malformed(Code::usage, "--prefix is " + in_quotes(prefix) + ", which cannot begin a variable's name",
                     "use letters, digits and _, with no digit first"));
  }
}

Strings archs_named(const std::string& name) {
  const std::string processor = lower(trim(name.substr(0, name.find(':'))));
  if (find_arch(processor) != nullptr) return {processor};
  Strings archs = family_members(processor);
  if (archs.empty()) archs = product_archs(name);
  if (!archs.empty()) return archs;
  if (is_processor_name(processor)) {
    refuse(undecided(Code::value_unknown, processor + " is not in rocmprobe's table",
                     "`rocmprobe targets " + processor + "` asks the compiler about it"));
  }
  refuse(malformed(Code::usage, in_quotes(name) + " is no architecture, family or product that rocmprobe knows",
                   "`rocmprobe archs` lists them all"));
}

}  // namespace

std::string chosen_format(const Invocation& invocation, const Strings& formats) {
  if (invocation.format.empty()) return formats[0];
  if (is_member(formats, invocation.format)) return invocation.format;
  refuse(malformed(Code::usage, "`" + invocation.command + "` has no format " + in_quotes(invocation.format),
                   "give --format " + in_words(formats, "or")));
}

Answer run_report(Survey& survey, const Invocation& invocation) {
  const std::string format = chosen_format(invocation, {"text", "json"});
  const Values values = survey_values(survey);
  Findings findings;
  for (const Component component : {Component::rocm, Component::hip}) {
    if (survey.version(component).known || survey.install().failure) continue;
    const Level level = survey.stack_version() ? Level::note : Level::warning;
    escalate(findings, at_level(version_unknown(survey.install(), component), level));
  }
  append(findings, survey.findings());
  apply_strict(findings, survey.options().strict);
  // The report is an answer even here, so the error has no say in the exit status.
  for (Finding& finding : findings) {
    if (survey.install().failure && finding.code == survey.install().failure->code) finding.level = Level::error;
  }
  return {format == "json" ? render_report_json(values, survey.devices(), findings)
                           : render_report_text(survey, findings, wants_colour(Stream::out)),
          findings, true};
}

Answer run_get(Survey& survey, const Invocation& invocation) {
  chosen_format(invocation, {"text"});
  if (invocation.names.size() != 1) {
    refuse(malformed(Code::usage, "`get` takes one key",
                     "as in `rocmprobe get ROCM_VERSION`; `rocmprobe env` prints them all"));
  }
  const std::string& key = invocation.names[0];
  const KeyGroup group = group_of_key(key);
  if (group == KeyGroup::devices) survey.only_list_devices();
  const auto gate = group == KeyGroup::targets ? std::optional(run_gate(survey, {})) : std::nullopt;
  const Values values = gate ? target_values(*gate) : survey_values(survey, group);
  Findings findings = without_notes(gate ? gate->findings : survey.findings());
  std::string out;
  for (const Value& value : values) {
    if (value.key != key) continue;
    if (!value.items) escalate(findings, why_unknown(survey, group, key));
    out = invocation.separator && value.items ? join(*value.items, *invocation.separator) : flat_text(value);
  }
  return all_or_nothing(survey, out + "\n", findings);
}

Answer run_env(Survey& survey, const Invocation& invocation) {
  const std::string format = chosen_format(invocation, {"sh", "dotenv"});
  const std::vector<Component> needed = needed_versions(invocation.need);
  check_prefix(invocation.prefix);
  const Values values = survey_values(survey);
  Findings findings = without_notes(survey.findings());
  for (const Component component : needed) {
    if (!survey.version(component).known) escalate(findings, version_unknown(survey.install(), component));
  }
  return all_or_nothing(survey, (format == "sh" ? render_sh : render_dotenv)(values, invocation.prefix), findings);
}

Answer run_targets(Survey& survey, const Invocation& invocation) {
  const std::string format = chosen_format(invocation, {"text", "json", "sh", "dotenv"});
  const Gate gate = run_gate(survey, invocation.query);
  const Values values = target_values(gate);
  const std::string out = format == "text"   ? join(to_strings(gate.kept), invocation.separator.value_or(";")) + "\n"
                          : format == "json" ? render_values_json(values, gate.findings)
                          : format == "sh"   ? render_sh(values, "")
                                             : render_dotenv(values, "");
  Answer answer = all_or_nothing(survey, out, gate.findings);
  // JSON holds its findings, but whoever reads only the values must still not drop a target in silence.
  if (format == "json") answer.findings = without_notes(answer.findings);
  return answer;
}

Answer run_check_command(Survey& survey, const Invocation& invocation) {
  chosen_format(invocation, {"text"});
  const Check check = run_check(survey, invocation.check);
  survey.devices();
  survey.runtime();
  Findings findings = with_errors(without_notes(survey.findings()), check);
  apply_strict(findings, survey.options().strict);
  return {render_check_text(check, wants_colour(Stream::out)), findings};
}

Answer run_archs(Survey& /*survey*/, const Invocation& invocation) {
  const std::string format = chosen_format(invocation, {"text", "json"});
  Strings names;
  for (const std::string& argument : invocation.names) {
    const Strings listed = words(argument, ",;");
    for (const std::string& name : listed.empty() ? Strings{argument} : listed) {
      for (const std::string& arch : archs_named(name)) add_distinct(names, arch);
    }
  }
  std::vector<const Arch*> archs;
  for (const std::string& name : names) archs.push_back(find_arch(name));
  for (const Arch& arch : arch_table()) {
    if (names.empty()) archs.push_back(&arch);
  }
  return {format == "json" ? render_archs_json(archs) : render_archs_text(archs, wants_colour(Stream::out)), {}};
}

}  // namespace rocmprobe
