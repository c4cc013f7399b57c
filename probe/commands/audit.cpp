#include "commands/audit.hpp"

#include "commands/policy.hpp"

namespace rocmprobe {

Audit run_audit(const Options& options, const AuditQuery& query, const Progress& progress) {
  const TargetList expected = query.expect ? parse_expected(*query.expect) : TargetList{};
  const Survey survey(options, has_native(expected) ? need::devices : need::nothing);
  const Tree tree = read_tree(query.paths, {query.rules.kernels}, progress);
  Audit audit = judge_tree(tree, expectation_of(expected, survey), query.rules);
  audit.findings = conclude(options, policy::verdict, survey.findings(), audit.findings);
  return audit;
}

}  // namespace rocmprobe
