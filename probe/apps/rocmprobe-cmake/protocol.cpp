#include "apps/rocmprobe-cmake/protocol.hpp"

#include "host/files.hpp"
#include "host/path.hpp"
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

void add_argument(Call& call, const std::string& word) {
  const auto equals = word.find('=');
  const std::string name = word.substr(0, equals);
  const std::string value = word.substr(equals + 1);
  const bool is_raw = starts_with(name, "raw.");
  call.arguments.emplace_back(is_raw ? name.substr(4) : name, is_raw ? value : percent_decoded(value));
}

}  // namespace

Call parse_call(const Strings& words) {
  Call call{words.empty() ? "" : words[0], {}, {}};
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (words[i] == "--") {
      call.program.assign(words.begin() + static_cast<std::ptrdiff_t>(i) + 1, words.end());
      break;
    }
    // A file that cannot be read gives no version of the protocol, and is refused for that.
    const Strings lines =
        starts_with(words[i], "@") ? split(read_file({}, words[i].substr(1), SIZE_MAX).bytes, '\n') : Strings{words[i]};
    for (const std::string& line : lines) add_argument(call, line);
  }
  return call;
}

std::string encode_argument(std::string_view name, std::string_view value) {
  std::string word = std::string(name) + "=";
  for (const char c : value) {
    const bool is_plain = is_letter(c) || is_digit(c) || c == ' ' || c == '/' || c == '.';
    word += is_plain ? std::string(1, c) : "%" + to_hex(static_cast<unsigned char>(c), 2);
  }
  return word;
}

std::optional<std::string> argument(const Call& call, std::string_view name) {
  for (const auto& [key, value] : call.arguments) {
    if (key == name) return value;
  }
  return std::nullopt;
}

std::string text_argument(const Call& call, std::string_view name) { return argument(call, name).value_or(""); }

bool has_argument(const Call& call, std::string_view name) { return argument(call, name).has_value(); }

Strings list_argument(const Call& call, std::string_view name) { return words(text_argument(call, name), ";"); }

Strings paths_argument(const Call& call, std::string_view name) {
  return words(text_argument(call, name), path_list_separator);
}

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
  Options options = resolve_options(flags, machine);
  if (text_argument(call, "install_sysroot") == options.machine.sysroot)
    options.install_parts = paths_argument(call, "install");
  return options;
}

RunLog run_log_of(const Call& call) {
  RunLog runs;
  for (const auto& [key, value] : call.arguments) {
    if (key == "run") runs.push_back({words(value, path_list_separator), {}});
    if (runs.empty()) continue;
    Outcome& outcome = runs.back().outcome;
    if (key == "run.ending") outcome.ending = static_cast<Ending>(parse_unsigned(value).value_or(0));
    if (key == "run.status") outcome.status = static_cast<int>(parse_unsigned(value).value_or(0));
    if (key == "run.out") outcome.out = value;
    if (key == "run.err") outcome.err = value;
    if (key == "run.failure") outcome.failure = value;
  }
  return runs;
}

Strings run_log_arguments(const RunLog& runs) {
  Strings arguments;
  for (const auto& [command, outcome] : runs) {
    const std::size_t kept = outcome.ending == Ending::flooded ? 4096 : std::string::npos;
    arguments.insert(arguments.end(), {encode_argument("run", join(command, path_list_separator)),
                                       encode_argument("run.ending", std::to_string(static_cast<int>(outcome.ending))),
                                       encode_argument("run.status", std::to_string(outcome.status)),
                                       encode_argument("run.out", outcome.out.substr(0, kept)),
                                       encode_argument("run.err", outcome.err.substr(0, kept)),
                                       encode_argument("run.failure", outcome.failure)});
  }
  return arguments;
}

std::string reply_variable(const std::string& name, std::string_view text) { return cmake_set("reply_" + name, text); }

std::string reply_list(const std::string& name, const Strings& items) { return reply_variable(name, join(items, ";")); }

std::string render_reply(const Reply& reply, const Findings& annotated) {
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
  code += reply_variable("annotations", trim(render_annotations(this_machine(), annotated)));
  return code + reply_list("messages", numbers) + reply_variable("errors", join(errors, "\n")) +
         reply_variable("summary", printable(reply.summary)) +
         reply_variable("status", std::to_string(static_cast<int>(exit_status(reply.findings))));
}

}  // namespace rocmprobe
