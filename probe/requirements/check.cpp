#include "requirements/check.hpp"

#include "core/version_spec.hpp"
#include "requirements/gpu.hpp"
#include "requirements/torch.hpp"

namespace rocmprobe {
namespace {

Requirement require_version(Survey& survey, Component component, const std::optional<GivenText>& given) {
  const std::string name = component_name(component);
  const VersionSpec spec = given ? parse_version_spec(given->text, component, given->origin) : VersionSpec{};
  const std::string wanted = name + " " + (given ? printable(given->text) : "is known");
  const auto& known = survey.version(component).known;
  if (!known) return {wanted, "unknown", version_unknown(survey.install(), component)};

  Requirement requirement{wanted, to_string(known->version) + " (" + printable(known->source) + ")", std::nullopt};
  const auto holds = satisfies(*known, spec);
  if (!holds) {
    requirement.error = undecided(
        Code::requirement_undecided,
        "this needs " + wanted + ", and the patch of " + describe(component, known->version, 2) + " is only inferred",
        "ask for major.minor only, or install rocm-core, which states the patch", known->source);
  } else if (!*holds) {
    requirement.error = unmet(
        Code::requirement_unmet, "this needs " + wanted + ", and this is " + describe(component, known->version),
        "bring the requirement and the install in line: change the pin or the image, or set ROCM_PATH", known->source);
  }
  return requirement;
}

std::uint64_t parse_device_count(const std::string& text) {
  const auto count = parse_unsigned(text);
  if (!count) refuse(malformed(Code::usage, "--min-devices is " + in_quotes(text), "give a whole number"));
  return *count;
}

// BUILD_ROCM_VERSION is a requirement that the environment brings along.
void add_false_claim(Survey& survey, std::vector<Requirement>& requirements) {
  const VersionAnswer& rocm = survey.version(Component::rocm);
  for (const Finding& finding : rocm.findings) {
    if (finding.code != Code::version_claim_false || !rocm.known) continue;
    requirements.push_back({std::string(source_claimed) + " " + printable(setting(survey.machine(), source_claimed)),
                            to_string(rocm.known->version),
                            unmet(finding.code, finding.message, finding.fix, finding.from)});
  }
}

}  // namespace

Check run_check(Survey& survey, const CheckQuery& query) {
  Check check;
  std::vector<Requirement>& list = check.requirements;
  for (const GivenText& spec : query.rocm) list.push_back(require_version(survey, Component::rocm, spec));
  for (const GivenText& spec : query.hip) list.push_back(require_version(survey, Component::hip, spec));
  const std::size_t of_versions = list.size();
  for (const GivenText& archs : query.devices)
    list.push_back(require_gpus(survey.devices(), parse_gpu_wish(archs, {}), 1));
  for (const GivenText& fp8 : query.fp8) list.push_back(require_gpus(survey.devices(), parse_gpu_wish({}, fp8), 1));
  if (query.min_devices) list.push_back(require_gpus(survey.devices(), {}, parse_device_count(*query.min_devices)));
  check.needs_devices = list.size() > of_versions;
  if (query.torch) list.push_back(require_torch(survey, *query.torch));
  if (list.empty()) list = {require_version(survey, Component::rocm, {}), require_version(survey, Component::hip, {})};
  add_false_claim(survey, list);
  return check;
}

Findings with_errors(Findings findings, const Check& check) {
  for (const Requirement& requirement : check.requirements) {
    if (requirement.error) escalate(findings, *requirement.error);
  }
  return findings;
}

}  // namespace rocmprobe
