#include "commands/audit.hpp"

#include "commands/policy.hpp"
#include "core/releases.hpp"
#include "coverage/device_fit.hpp"
#include "coverage/native.hpp"

namespace rocmprobe {

namespace {

Version parse_for_hip(const std::string& text) {
  const auto version = parse_version(text);
  if (!version || !contains(text, "."))
    refuse(malformed(Code::usage, "--for-hip is " + in_quotes(text) + ", which is not a version with two numbers",
                     "give HIP's major and minor version, as in 6.4"));
  // Below 10, a ROCm's HIP has the same major and minor version.
  if (version->major < 10 || !is_rocm_release(*version)) return *version;
  const auto hip = hip_of_rocm(*version);
  refuse(malformed(Code::usage, "--for-hip is " + in_quotes(text) + ", which is a version of ROCm, and not of HIP",
                   hip ? "give " + to_string(*hip, 2) + ", the HIP of " + describe(Component::rocm, *version, 2)
                       : "give what `rocmprobe get HIP_VERSION` prints with that ROCm"));
}

}  // namespace

Audit run_audit(const Options& options, const AuditQuery& query, const Progress& progress) {
  const TargetList expected = query.expect ? parse_expected(*query.expect) : TargetList{};
  std::vector<Version> for_hip;
  for (const std::string& text : query.for_hip) for_hip.push_back(parse_for_hip(text));
  const Survey survey(options, has_native(expected) ? scope::devices : scope::nothing);
  require_paths({}, query.baseline);
  const Strings& ignored = query.rules.ignored;
  Question question = question_of(expected, survey);
  WalkOptions reading{query.rules.kernels, ignored};
  reading.hidden_arguments = needs_hidden_arguments(question.devices, question.runtimes);
  reading.hip_links = !for_hip.empty() || has_native(expected);
  Inventory inventory = take_inventory(read_tree(query.paths, reading, progress), ignored);
  const Inventory baseline = take_inventory(read_tree(query.baseline, {false, ignored}, progress), ignored);
  question.for_hip = for_hip;
  if (has_native(expected)) question.hip_libraries = hip_libraries_for(inventory.hip_users, survey);
  const Findings known = has_native(expected) ? native_errors(survey.devices(), question) : Findings{};
  Audit audit =
      judge_inventory(std::move(inventory), question, query.rules, query.baseline.empty() ? nullptr : &baseline, known);
  audit.findings = conclude(options, policy::verdict, survey.findings(), audit.findings);
  return audit;
}

}  // namespace rocmprobe
