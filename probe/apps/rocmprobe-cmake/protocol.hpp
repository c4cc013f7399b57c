// How the CMake modules and this helper talk, as docs/architecture.md describes. Both sides always ship together.
#pragma once

#include "core/finding.hpp"
#include "survey/options.hpp"

namespace rocmprobe {

struct Call {
  std::string command;
  std::vector<std::pair<std::string, std::string>> arguments;
  Strings program;  // the words after "--"
};

Call parse_call(const Strings& words);
std::optional<std::string> argument(const Call& call, std::string_view name);
// A CMake list.
Strings list_argument(const Call& call, std::string_view name);

std::optional<GivenText> keyword_list(const Call& call, const std::string& keyword);

// An argument env.NAME overrides the variable NAME, and default.NAME is used if that is not set.
Options options_of(const Call& call);

struct Reply {
  std::string code;
  Findings findings;
  std::string summary;  // a status line
};

std::string reply_variable(const std::string& name, std::string_view text);
std::string render_reply(const Reply& reply);

}  // namespace rocmprobe
