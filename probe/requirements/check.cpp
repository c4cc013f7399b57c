#include "requirements/check.hpp"

namespace rocmprobe {
namespace {

Requirement require_version(const Survey& survey, const VersionRequirement& version) {
  const auto& [component, text, spec] = version;
  const std::string wanted = component_name(component) + " " + text;
  const auto& known = survey.version(component).known;
  if (!known) return {wanted, "unknown", version_unknown(survey.install(), component)};

  Requirement requirement{wanted, to_string(known->version) + " (" + printable(known->source) + ")", std::nullopt};
  const auto holds = satisfies(known->version, spec);
  if (!holds) {
    requirement.error = undecided(
        Code::requirement_undecided,
        "this needs " + wanted + ", and nothing states the patch number of " + describe(component, known->version, 2),
        unstated_patch_fix(component, *known), known->source);
  } else if (!*holds) {
    requirement.error =
        unmet(Code::requirement_unmet, "this needs " + wanted + ", and this is " + describe(component, known->version),
              "set ROCM_PATH to such an install, use an image that has one, or change the requirement", known->source);
  }
  return requirement;
}

VersionRequirement parse_version_requirement(Component component, const GivenText& given) {
  const VersionSpec spec = parse_version_spec(given.text, component, given.origin);
  const std::string text = printable(given.text);
  const WrittenVersion& read = spec[0].bound;
  return {component, spec[0].is_from_pin ? to_string(read.version, read.parts) + " (" + text + ")" : text, spec};
}

std::uint64_t parse_device_count(const std::string& text) {
  const auto count = parse_unsigned(text);
  if (!count)
    refuse(malformed(Code::usage, "--min-devices is " + in_quotes(text) + ", which is not a number of GPUs",
                     "give a whole number"));
  return *count;
}

// BUILD_ROCM_VERSION is a requirement that the environment brings along.
void add_false_claim(const Survey& survey, Requirements& requirements) {
  const VersionAnswer& rocm = survey.version(Component::rocm);
  for (const Finding& finding : rocm.findings) {
    if (finding.code != Code::version_claim_false || !rocm.known) continue;
    requirements.push_back(
        {std::string(source_claimed) + " " + printable(variable_text(survey.machine(), source_claimed)),
         to_string(rocm.known->version), as_error(finding, Exit::no)});
  }
}

}  // namespace

CheckPlan plan_check(const CheckQuery& query) {
  CheckPlan plan;
  for (const ComponentRow& component : component_table) {
    for (const GivenText& spec : component.id == Component::rocm ? query.rocm : query.hip)
      plan.versions.push_back(parse_version_requirement(component.id, spec));
  }
  for (const GivenText& archs : query.devices) plan.gpus.push_back({parse_gpu_requirement(archs, {})});
  for (const GivenText& fp8 : query.fp8) plan.gpus.push_back({parse_gpu_requirement({}, fp8)});
  for (const std::string& count : query.min_devices) plan.gpus.push_back({{}, parse_device_count(count)});
  for (const GivenText& library : query.libraries) plan.libraries.push_back(parse_library_requirement(library));
  for (const std::string& site : query.torch) plan.torch.push_back(read_torch(site));
  plan.launch = query.launch;
  if (plan.versions.empty() && !asks_about_gpus(plan) && plan.libraries.empty() && plan.torch.empty()) {
    for (const ComponentRow& component : component_table) plan.versions.push_back({component.id, "is known", {}});
  }
  return plan;
}

Scope check_scope(const CheckPlan& plan) {
  return scope::rocm | scope::hip | (asks_about_gpus(plan) ? scope::usable_devices : scope::nothing) |
         (plan.launch != nullptr ? scope::runtime : scope::nothing);
}

Requirements judge_check(const Survey& survey, const CheckPlan& plan) {
  Requirements requirements;
  for (const VersionRequirement& version : plan.versions) requirements.push_back(require_version(survey, version));
  for (const auto& [each, count] : plan.gpus) requirements.push_back(require_gpus(survey.devices(), each, count));
  if (!plan.libraries.empty()) {
    LibrarySearch search(survey.machine(), survey.install());
    for (const LibraryRequirement& library : plan.libraries) requirements.push_back(require_library(search, library));
  }
  for (const TorchBuild& torch : plan.torch) requirements.push_back(require_torch(survey, torch));
  if (plan.launch != nullptr) append(requirements, plan.launch(survey));
  add_false_claim(survey, requirements);
  return requirements;
}

Findings errors_of(const Requirements& requirements) {
  Findings errors;
  for (const Requirement& requirement : requirements) {
    if (requirement.error) add_once(errors, *requirement.error);
  }
  return errors;
}

}  // namespace rocmprobe
