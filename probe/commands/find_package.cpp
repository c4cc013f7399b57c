#include "commands/find_package.hpp"

#include "commands/policy.hpp"

namespace rocmprobe {
namespace {

template <Component component>
std::optional<Finding> version_problem(const Survey& survey) {
  if (survey.version(component).known) return std::nullopt;
  return version_unknown(survey.install(), component);
}

std::optional<Finding> devices_problem(const Survey& survey) {
  if (survey.devices().status == DeviceStatus::ok) return std::nullopt;
  return at_level(why_none(survey.devices()), Level::error);
}

struct PackageComponent {
  const char* name;
  std::optional<Finding> (*problem)(const Survey& survey);  // why it is not found
};

constexpr PackageComponent package_components[] = {
    {"ROCm", version_problem<Component::rocm>},
    {"HIP", version_problem<Component::hip>},
    {"Devices", devices_problem},
};

void refuse_unknown_components(const Strings& required) {
  Strings known;
  for (const PackageComponent& component : package_components) known.emplace_back(component.name);
  for (const std::string& name : required) {
    if (is_member(known, name)) continue;
    refuse(malformed(Code::usage, in_quotes(name) + " is no component of ROCmProbe", "name " + in_words(known, "or")));
  }
}

}  // namespace

PackageResult run_find_package(const Options& options, const Strings& required) {
  refuse_unknown_components(required);
  PackageResult result{Survey(options, need::everything), {}, {}};
  Findings errors;
  for (const PackageComponent& component : package_components) {
    const auto problem = component.problem(result.survey);
    if (!problem) result.found.emplace_back(component.name);
    if (problem && is_member(required, component.name)) add_once(errors, *problem);
  }
  const Policy& policy = is_member(required, "Devices") ? policy::verdict : policy::package_without_devices;
  result.findings = conclude(options, policy, result.survey.findings(), errors);
  return result;
}

}  // namespace rocmprobe
