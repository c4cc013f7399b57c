// The command line, parsed but not yet interpreted.
#pragma once

#include "audit/audit.hpp"
#include "requirements/check.hpp"
#include "survey/options.hpp"
#include "targets/request.hpp"

namespace rocmprobe {

struct Invocation {
  std::string command = "report";
  std::string help;  // if set, print it and do nothing else
  OptionFlags flags;
  std::string format;  // empty: the command's default
  std::optional<std::string> separator;
  Strings names;  // the key of `get`, the names of `archs`
  std::string prefix;
  std::string need = "rocm,hip";
  TargetQuery query;
  CheckQuery check;
  AuditQuery audit;
};

// Refuses bad usage. `invocation` then still holds the command and the format, which decide what a failure prints.
void parse_command_line(const Strings& arguments, Invocation& invocation);

}  // namespace rocmprobe
