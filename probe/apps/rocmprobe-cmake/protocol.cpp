#include "apps/rocmprobe-cmake/protocol.hpp"

#include "report/annotations.hpp"
#include "report/cmake.hpp"
#include "report/findings_text.hpp"

namespace rocmprobe {
namespace {

std::string percent_decoded(const std::string& text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '%' && i + 2 < text.size()) {
      decoded += static_cast<char>(parse_unsigned(text.substr(i + 1, 2), 16).value_or(0));
      i += 2;
    } else {
      decoded += text[i];
    }
  }
  return decoded;
}

}  // namespace

Call parse_call(const Strings& words) {
  Call call{words.empty() ? "" : words[0], {}, {}};
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (words[i] == "--") {
      call.program.assign(words.begin() + static_cast<std::ptrdiff_t>(i) + 1, words.end());
      break;
    }
    const auto equals = words[i].find('=');
    const std::string name = words[i].substr(0, equals);
    const std::string value = words[i].substr(equals + 1);
    const bool is_raw = starts_with(name, "raw.");
    call.arguments.emplace_back(is_raw ? name.substr(4) : name, is_raw ? value : percent_decoded(value));
  }
  return call;
}

std::optional<std::string> argument(const Call& call, std::string_view name) {
  for (const auto& [key, value] : call.arguments) {
    if (key == name) return value;
  }
  return std::nullopt;
}

Strings list_argument(const Call& call, std::string_view name) { return words(argument(call, name).value_or(""), ";"); }

std::optional<GivenText> keyword_list(const Call& call, const std::string& keyword) {
  const auto text = argument(call, keyword);
  if (!text) return std::nullopt;
  return GivenText{keyword, *text};
}

Options options_of(const Call& call) {
  Machine machine = this_machine();
  for (const auto& [key, value] : call.arguments) {
    if (starts_with(key, "env.")) set_variable(machine, key.substr(4), value);
    if (starts_with(key, "default.") && variable_text(machine, key.substr(8)).empty())
      set_variable(machine, key.substr(8), value);
  }
  OptionFlags flags;
  flags.compiler = argument(call, "compiler");
  return resolve_options(flags, machine);
}

std::string reply_variable(const std::string& name, std::string_view text) { return cmake_set("reply_" + name, text); }

std::string render_reply(const Reply& reply) {
  std::string code = reply.code;
  Strings errors;
  Strings numbers;
  for (const Finding& finding : reply.findings) {
    if (finding.level == Level::error) {
      errors.push_back(finding_body(finding));
      continue;
    }
    numbers.push_back(std::to_string(numbers.size()));
    code += reply_variable("mode_" + numbers.back(), finding.level == Level::warning ? "WARNING" : "STATUS");
    code += reply_variable("message_" + numbers.back(), finding_body(finding));
  }
  code += reply_variable("annotations", trim(render_annotations(this_machine(), reply.findings)));
  return code + reply_variable("messages", join(numbers, ";")) + reply_variable("errors", join(errors, "\n")) +
         reply_variable("summary", printable(reply.summary)) +
         reply_variable("status", std::to_string(static_cast<int>(exit_status(reply.findings))));
}

}  // namespace rocmprobe
