// The commands. Each returns its answer and its findings, and prints nothing.
#pragma once

#include "apps/rocmprobe/command_line.hpp"

namespace rocmprobe {

struct Answer {
  std::string out;
  Findings findings;
  bool holds_findings = false;  // `out` shows them, so standard error need not
};

Answer run_report(Survey& survey, const Invocation& invocation);
Answer run_get(Survey& survey, const Invocation& invocation);
Answer run_env(Survey& survey, const Invocation& invocation);
Answer run_targets(Survey& survey, const Invocation& invocation);
Answer run_check_command(Survey& survey, const Invocation& invocation);
Answer run_audit_command(Survey& survey, const Invocation& invocation);
Answer run_archs(Survey& survey, const Invocation& invocation);

// The format that was asked for, else the first of `formats`. Refuses any other.
std::string chosen_format(const Invocation& invocation, const Strings& formats);

}  // namespace rocmprobe
