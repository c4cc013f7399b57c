#include "apps/rocmprobe-cmake/protocol.hpp"

#include "host/files.hpp"
#include "host/path.hpp"
#include "report/ci_log.hpp"
#include "report/cmake.hpp"
#include "report/findings_text.hpp"

namespace rocmprobe {
namespace {

Argument parse_argument(const std::string& word) {
  const auto equals = word.find('=');
  const std::string name = word.substr(0, equals);
  const std::string value = word.substr(equals + 1);
  const bool is_raw = starts_with(name, "raw.");
  return {is_raw ? name.substr(4) : name, is_raw ? value : percent_decoded(value)};
}

}  // namespace

Call::Call(const Strings& words) : command_(words.empty() ? "" : words[0]) {
  bool has_tildes = false;
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (words[i] == "--") {
      program_.assign(words.begin() + static_cast<std::ptrdiff_t>(i) + 1, words.end());
      break;
    }
    // cmd.exe would take a % for a variable's, so a step of the build has ~ in its place.
    if (words[i] == "escape=~") {
      has_tildes = true;
      continue;
    }
    // A file that cannot be read gives no version of the protocol, and is refused for that.
    const Strings lines =
        starts_with(words[i], "@")
            ? rocmprobe::words(read_file({}, words[i].substr(1), SIZE_MAX).or_absent().value_or(""), "\r\n")
            : Strings{has_tildes && !starts_with(words[i], "raw.") ? join(split(words[i], '~'), "%") : words[i]};
    for (const std::string& line : lines) arguments_.push_back(parse_argument(line));
  }
  take_runs();
}

std::string Call::encoded() const {
  Strings lines;
  for (const Argument& argument : arguments_) lines.push_back(encode_argument(argument.name, argument.value));
  return join(lines, "\n");
}

// Of several, the first counts.
std::optional<std::string> Call::optional(std::string_view name) {
  std::optional<std::string> first;
  for (Argument& argument : arguments_) {
    if (argument.name != name) continue;
    argument.is_taken = true;
    if (!first) first = argument.value;
  }
  return first;
}

std::optional<GivenText> Call::keyword(const std::string& name) {
  const auto given = optional(name);
  return given ? std::optional(GivenText{name, *given}) : std::nullopt;
}

void Call::refuse_leftovers() {
  if (text("protocol") != protocol_version) {
    refuse(
        malformed(Code::usage, "this program serves only the CMake modules that it was installed with", reinstall_fix));
  }
  for (const Argument& argument : arguments_) {
    if (argument.is_taken) continue;
    refuse(malformed(Code::usage,
                     in_quotes(argument.name) + " is not an argument of the helper's command " + in_quotes(command_),
                     reinstall_fix));
  }
}

Settings Call::finish() {
  if (const auto failure = optional("settings_failure"))
    refuse(undecided(Code::system_error, "the build's settings cannot be read: " + *failure, "configure again"));
  Machine machine = this_machine();
  take_each([&machine](std::string_view name, const std::string& value) {
    const bool overrides = consume(name, "env.");
    if (!overrides && !consume(name, "default.")) return false;
    if (overrides || variable_text(machine, name).empty()) set_variable(machine, std::string(name), value);
    return true;
  });
  OptionFlags flags;
  flags.compiler = optional("compiler");
  const std::string install_sysroot = text("install_sysroot");
  const Strings install = words(text("install"), path_list_separator);
  Settings settings{{}, words(text("places"), path_list_separator), text("versions")};
  refuse_leftovers();
  settings.options = resolve_options(flags, machine);
  settings.options.runs = &runs_;
  if (install_sysroot == settings.options.machine.sysroot) settings.options.install_parts = install;
  return settings;
}

std::string encode_argument(std::string_view name, std::string_view value) {
  std::string word = std::string(name) + "=";
  for (const char c : value) {
    const bool is_plain = is_letter(c) || is_digit(c) || c == ' ' || c == '/' || c == '.';
    word += is_plain ? std::string(1, c) : "%" + to_hex(static_cast<unsigned char>(c), 2);
  }
  return word;
}

void Call::take_runs() {
  take_each([&runs = runs_](const std::string& name, const std::string& value) {
    if (name == "run") runs.push_back({words(value, path_list_separator), {}});
    if (runs.empty()) return false;
    Outcome& outcome = runs.back().outcome;
    if (name == "run.ending") outcome.ending = static_cast<Ending>(parse_unsigned(value).value_or(0));
    if (name == "run.status") outcome.status = static_cast<int>(parse_unsigned(value).value_or(0));
    if (name == "run.out") outcome.out = value;
    if (name == "run.err") outcome.err = value;
    if (name == "run.failure") outcome.failure = value;
    return starts_with(name, "run") &&
           is_member({"", ".ending", ".status", ".out", ".err", ".failure"}, name.substr(3));
  });
}

Strings Call::run_arguments() const {
  Strings arguments;
  for (const auto& [command, outcome] : runs_) {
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

bool FieldReader::operator()(std::string_view field_name, std::string& field) const {
  if (name == field_name) field = value;
  return name == field_name;
}

bool FieldReader::operator()(std::string_view field_name, std::optional<std::string>& field) const {
  return name == field_name && (*this)(name, field.emplace());
}

bool FieldReader::operator()(std::string_view field_name, Strings& field) const {
  if (name == field_name) append(field, words(value, ";"));
  return name == field_name;
}

bool FieldReader::operator()(std::string_view field_name, bool& field) const {
  field = field || name == field_name;
  return name == field_name;
}

bool FieldReader::operator()(std::string_view field_name, std::uint64_t& field) const {
  if (name == field_name) field = parse_unsigned(value).value_or(0);
  return name == field_name;
}

bool FieldReader::operator()(std::string_view field_name, std::optional<std::uint64_t>& field) const {
  return name == field_name && (*this)(name, field.emplace());
}

std::string reply_variable(const std::string& name, std::string_view text) { return cmake_set("reply_" + name, text); }

std::string reply_list(const std::string& name, const Strings& items) { return reply_variable(name, join(items, ";")); }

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
  code +=
      reply_variable("annotations", trim(render_annotations(this_machine(), reply.annotated.value_or(reply.findings))));
  return code + reply_list("messages", numbers) + reply_variable("errors", join(errors, "\n")) +
         reply_variable("summary", inert_text(printable(reply.summary))) +
         reply_variable("status", std::to_string(static_cast<int>(exit_status(reply.findings))));
}

}  // namespace rocmprobe
