// How the CMake modules and this helper talk, as docs/architecture.md describes.
#pragma once

#include "core/finding.hpp"
#include "machine/options.hpp"

namespace rocmprobe {

// cmake/detail/call.cmake has the same number.
inline constexpr std::string_view protocol_version = "2";

struct Call {
  std::string command;
  std::vector<std::pair<std::string, std::string>> arguments;
  Strings program;  // the words after "--"
};

// A word @FILE stands for the lines of that file.
Call parse_call(const Strings& words);
// NAME=VALUE, as parse_call() reads it. It is also one item of a CMake list.
std::string encode_argument(std::string_view name, std::string_view value);

std::optional<std::string> argument(const Call& call, std::string_view name);
// Empty if it is not given.
std::string text_argument(const Call& call, std::string_view name);
bool has_argument(const Call& call, std::string_view name);
// A CMake list.
Strings list_argument(const Call& call, std::string_view name);
// A list that the helper made, and that CMake has only passed on.
Strings paths_argument(const Call& call, std::string_view name);

std::optional<GivenText> keyword_list(const Call& call, const std::string& keyword);

// An argument env.NAME overrides the variable NAME, and default.NAME is used if that is not set.
Options options_of(const Call& call);

// What earlier calls of this configure have run. The modules pass back the arguments that a reply gives them.
RunLog run_log_of(const Call& call);
Strings run_log_arguments(const RunLog& runs);

struct Reply {
  std::string code;
  Findings findings;
  std::string summary;  // a status line
};

std::string reply_variable(const std::string& name, std::string_view text);
std::string reply_list(const std::string& name, const Strings& items);
// `annotated` are the findings as GitHub Actions is to show them.
std::string render_reply(const Reply& reply, const Findings& annotated);

}  // namespace rocmprobe
