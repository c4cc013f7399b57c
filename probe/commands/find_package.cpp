#include "commands/find_package.hpp"

#include "commands/one_install.hpp"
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

void refuse_misspelt_components(const Strings& required) {
  Strings known;
  for (const PackageComponent& component : package_components) known.emplace_back(component.name);
  for (const std::string& name : required) {
    if (is_member(known, name) || !is_member({"rocm", "hip", "devices", "device", "gpus", "gpu"}, lower(name)))
      continue;
    refuse(malformed(Code::usage, in_quotes(name) + " is not a component of ROCmProbe",
                     "name " + in_words(known, "or") + ", or a library such as rocblas"));
  }
}

void add_library_components(const PackageQuery& query, PackageResult& result, Findings& own) {
  Strings names;
  for (const std::string& component : query.libraries) names.push_back(library_name(component, "COMPONENTS"));
  const LibsResult described = query.describe(result.survey, names);
  append(own, described.findings);
  result.libraries = described.libraries;
  for (std::size_t i = 0; i < names.size(); ++i) {
    LibraryReport& library = result.libraries[i];
    library.name = query.libraries[i];
    if (!library.error) {
      result.found.push_back(library.name);
    } else if (is_member(query.required, library.name)) {
      add_once(own, *library.error);
    } else if (library.installed) {
      add_once(own, at_level(*library.error, Level::warning));
    }
  }
}

}  // namespace

std::string header_versions(const Survey& survey) {
  Strings versions;
  for (const ComponentRow& component : component_table) {
    const auto& known = survey.version(component.id).known;
    versions.push_back(known ? describe(component.id, known->version, 2) : "no " + component_name(component.id));
  }
  return in_words(versions);
}

PackageResult run_find_package(Options options, const PackageQuery& query) {
  const Strings& required = query.required;
  const std::string& enclosing_header = query.enclosing_header;
  refuse_misspelt_components(required);
  Findings own = keep_install_unless_named(options);
  PackageResult result{Survey(options, scope::everything), {}, {}};
  if (!is_member({"", header_versions(result.survey)}, enclosing_header)) {
    own.push_back(
        warning(Code::install_changed,
                "ROCmProbe::config has the versions that the enclosing project found, " + enclosing_header,
                "use one install for both, or change the project to find the package only in the subprojects"));
  }
  for (const PackageComponent& component : package_components) {
    const auto problem = component.problem(result.survey);
    if (!problem) result.found.emplace_back(component.name);
    if (problem && is_member(required, component.name)) add_once(own, *problem);
  }
  if (!query.libraries.empty()) add_library_components(query, result, own);
  const Policy& policy = is_member(required, "Devices") ? policy::verdict : policy::package_without_devices;
  result.findings = conclude(options, policy, result.survey.findings(), own);
  return result;
}

bool is_absence(const Finding& finding) {
  const Code code = finding.code;
  return code == Code::install_not_found || code == Code::no_driver || code == Code::no_gpu ||
         code == Code::devices_skipped || code == Code::mask_hides_all ||
         (code == Code::library_not_found && finding.exit == Exit::no);
}

}  // namespace rocmprobe
