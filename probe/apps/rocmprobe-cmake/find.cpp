// find_package(ROCmProbe)
#include "apps/rocmprobe-cmake/replies.hpp"
#include "report/cmake.hpp"
#include "report/headers.hpp"

namespace rocmprobe {
namespace {

std::string find_summary(Survey& survey) {
  Strings versions;
  for (const Component component : {Component::rocm, Component::hip}) {
    const auto& known = survey.version(component).known;
    const bool from_file = known && known->source[0] == '/';
    versions.push_back(known ? describe(component, known->version) + (from_file ? "" : " (" + known->source + ")")
                             : component_name(component) + " unknown");
  }
  const Devices& devices = survey.devices();
  const std::string& root = survey.install().root;
  return join(versions, ", ") + (root.empty() ? "" : " in " + root) + "; GPUs: " +
         (devices.status == DeviceStatus::ok ? summarise(visible_devices(devices)) : status_name(devices.status));
}

std::string header_variables(Survey& survey) {
  return reply_variable("version_macros", version_macro(Component::rocm, survey.version(Component::rocm).known) +
                                              version_macro(Component::hip, survey.version(Component::hip).known)) +
         reply_variable("fp8_rows", fp8_rows()) + reply_variable("fnuz_condition", device_pass_condition(Fp8::fnuz)) +
         reply_variable("ocp_condition", device_pass_condition(Fp8::ocp));
}

std::optional<Finding> component_problem(Survey& survey, const std::string& name) {
  if (name == "Devices") {
    if (survey.devices().status == DeviceStatus::ok) return std::nullopt;
    return at_level(why_none(survey.devices()), Level::error);
  }
  const Component component = name == "ROCm" ? Component::rocm : Component::hip;
  if (survey.version(component).known) return std::nullopt;
  return version_unknown(survey.install(), component);
}

// Warnings about devices are status lines unless the devices are needed.
Findings configure_findings(Survey& survey, bool needs_devices) {
  Findings findings = without_notes(survey.findings());
  for (Finding& finding : findings) {
    if (!needs_devices && is_about_devices(finding.code)) finding.level = Level::note;
  }
  return findings;
}

}  // namespace

Reply reply_to_find(Survey& survey, const Call& call) {
  const Strings components{"ROCm", "HIP", "Devices"};
  const Strings required = list_argument(call, "required");
  for (const std::string& name : required) {
    if (is_member(components, name)) continue;
    refuse(malformed(Code::usage, in_quotes(name) + " is no component of ROCmProbe",
                     "name " + in_words(components, "or")));
  }
  Reply reply{render_cmake(survey_values(survey), "reply_"), {}, find_summary(survey)};
  reply.findings = configure_findings(survey, is_member(required, "Devices"));
  Strings found;
  for (const std::string& name : components) {
    const auto problem = component_problem(survey, name);
    if (!problem) found.push_back(name);
    if (problem && is_member(required, name)) escalate(reply.findings, *problem);
  }
  reply.code += reply_variable("components", join(found, ";")) + header_variables(survey);
  return reply;
}

}  // namespace rocmprobe
