// Each of these runs a command and renders its result. They print nothing but an audit's progress, and what `lease`
// has to say before its command starts.
#pragma once

#include "apps/rocmprobe/invocation.hpp"

namespace rocmprobe {

struct Answer {
  std::string out;
  Findings findings;
  bool holds_findings = false;  // `out` shows them, so standard error need not
  std::optional<int> status{};  // in place of the one that the findings call for
};

// The invocation's format is one that the command has.
Answer answer_report(const Options& options, const Invocation& invocation);
Answer answer_get(const Options& options, const Invocation& invocation);
Answer answer_env(const Options& options, const Invocation& invocation);
Answer answer_archs(const Options& options, const Invocation& invocation);
Answer answer_libs(const Options& options, const Invocation& invocation);
Answer answer_targets(const Options& options, const Invocation& invocation);
Answer answer_check(const Options& options, const Invocation& invocation);
Answer answer_audit(const Options& options, const Invocation& invocation);
Answer answer_runs(const Options& options, const Invocation& invocation);
Answer answer_lease(const Options& options, const Invocation& invocation);

}  // namespace rocmprobe
