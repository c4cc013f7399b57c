// The command line, parsed but not yet interpreted.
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
  CheckQuery check;
  AuditQuery audit;
  RunsQuery runs;
  LeaseArguments lease;
  bool sizes = false;
};

}  // namespace rocmprobe
