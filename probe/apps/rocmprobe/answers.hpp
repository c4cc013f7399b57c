// From a parsed command line to what is printed.
#pragma once

#include "build/targets/request.hpp"
#include "commands/audit.hpp"
#include "commands/runs.hpp"
#include "requirements/check.hpp"

namespace rocmprobe {

struct LeaseArguments {
  std::string gpus = "1";
  std::optional<GivenText> devices;
  std::optional<std::string> fp8;
  Strings command;  // what follows --
};

// Parsed, but not yet interpreted.
struct Invocation {
  std::string command = "report";
  std::string help;  // if set, print it and do nothing else
  OptionFlags flags;
  std::string format;  // empty: the command's default
  std::optional<std::string> separator;
  Strings names;  // the key of `get`, the names of `archs` and `libs`
  std::string prefix;
  std::string need = "rocm,hip";
  TargetQuery query;
  std::optional<std::string> setting;  // apart from the query, where an empty one means none
  CheckQuery check;
  AuditQuery audit;
  RunsQuery runs;
  LeaseArguments lease;
  bool sizes = false;
};

struct Answer {
  std::string out;
  Findings findings;
  bool holds_findings = false;  // `out` shows them, so standard error need not
  std::optional<int> status{};  // in place of the one that the findings call for
};

// Each runs a command and renders its result, in a format that the command has. They print nothing but an audit's
// progress, and what `lease` has to say before its command starts.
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
