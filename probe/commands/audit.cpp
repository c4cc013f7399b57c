#include "commands/audit.hpp"

#include "commands/policy.hpp"

namespace rocmprobe {

Audit run_audit(const Options& options, const AuditQuery& query, const Progress& progress) {
  const TargetList expected = query.expect ? parse_expected(*query.expect) : TargetList{};
  const Survey survey(options, has_native(expected) ? need::devices : need::nothing);
  require_paths(query.baseline);
  const Strings& ignored = query.rules.ignored;
  Inventory inventory = take_inventory(read_tree(query.paths, {query.rules.kernels, ignored}, progress), ignored);
  const Inventory baseline = take_inventory(read_tree(query.baseline, {false, ignored}, progress), ignored);
  Audit audit = judge_inventory(std::move(inventory), expectation_of(expected, survey), query.rules,
                                query.baseline.empty() ? nullptr : &baseline);
  audit.findings = conclude(options, policy::verdict, survey.findings(), audit.findings);
  return audit;
}

}  // namespace rocmprobe
