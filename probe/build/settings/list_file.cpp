#include "build/settings/list_file.hpp"

#include "core/limits.hpp"
#include "host/files.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

// Removes all up to `end`, and that too. Returns what came before it.
std::string_view consume_through(std::string_view& text, std::string_view end) {
  const std::string_view before = text.substr(0, text.find(end));
  text.remove_prefix(std::min(text.size(), before.size() + end.size()));
  return before;
}

// As in [==[text]==].
std::optional<std::string_view> consume_bracket(std::string_view& text) {
  const std::size_t second = text.find_first_not_of('=', 1);
  if (!starts_with(text, "[") || second == std::string_view::npos || text[second] != '[') return std::nullopt;
  text.remove_prefix(second + 1);
  return consume_through(text, "]" + std::string(second - 1, '=') + "]");
}

bool consume_comment(std::string_view& text) {
  if (!consume(text, "#")) return false;
  if (!consume_bracket(text)) consume_through(text, "\n");
  return true;
}

std::string consume_escaped(std::string_view& text, std::string_view stops) {
  std::size_t size = 0;
  while (size < text.size() && stops.find(text[size]) == std::string_view::npos) size += text[size] == '\\' ? 2U : 1U;
  std::string taken(text.substr(0, size));
  text.remove_prefix(taken.size());
  return taken;
}

// From after the opening parenthesis.
Strings consume_arguments(std::string_view& text) {
  Strings arguments;
  for (int depth = 1; depth > 0 && !text.empty();) {
    if (consume_comment(text)) continue;
    if (const auto bracket = consume_bracket(text)) {
      arguments.emplace_back(*bracket);
    } else if (consume(text, "\"")) {
      arguments.push_back(consume_escaped(text, "\""));
      consume(text, "\"");
    } else if (std::string word = consume_escaped(text, " \t\r\n()#\""); !word.empty()) {
      arguments.push_back(word);
    } else {
      depth += text[0] == '(' ? 1 : text[0] == ')' ? -1 : 0;
      text.remove_prefix(1);
    }
  }
  return arguments;
}

bool is_block(std::string_view name) { return is_member({"if", "foreach", "while", "function", "macro"}, name); }

bool finds_package(const ListCommand& command, std::string_view package) {
  return command.name == "find_package" && !command.arguments.empty() && lower(command.arguments[0]) == package;
}

// The variable that begins a path is taken for the file's folder, and a module is looked for where projects keep them.
Strings files_included(const std::string& path, const ListCommand& command) {
  if (command.name != "include" || command.arguments.empty()) return {};
  std::string_view name = command.arguments[0];
  if (starts_with(name, "${")) consume_through(name, "}/");
  const std::string folder = parent_path(path);
  if (ends_with(name, ".cmake")) return {is_absolute(name) ? std::string(name) : join_path(folder, name)};
  return {join_path(folder, "cmake/" + std::string(name) + ".cmake")};
}

// Appends the commands with those of the files that they include. No file is read twice.
void add_with_includes(ListCommands& all, const std::string& path, const ListCommands& commands, Strings& read,
                       bool is_conditional = false) {
  for (ListCommand command : commands) {
    command.is_conditional = command.is_conditional || is_conditional;
    all.push_back(command);
    for (const std::string& included : files_included(path, command)) {
      if (is_member(read, normal_path(included))) continue;
      read.push_back(normal_path(included));
      add_with_includes(all, included, read_list_file(included), read, command.is_conditional);
    }
  }
}

ListCommands read_with_includes(const std::string& path, Strings& read) {
  ListCommands all;
  if (path.empty() || is_member(read, path)) return all;
  read.push_back(path);
  add_with_includes(all, path, read_list_file(path), read);
  return all;
}

}  // namespace

ListCommands parse_list_file(std::string_view text) {
  ListCommands commands;
  std::string name;
  int depth = 0;
  while (!text.empty()) {
    if (consume_comment(text)) continue;
    const char next = text[0];
    text.remove_prefix(1);
    if (is_letter(next) || is_digit(next) || next == '_') name += next;
    if (next != '(') continue;
    name = lower(name);
    if (starts_with(name, "end") && is_block(name.substr(3))) --depth;
    commands.push_back({name, consume_arguments(text), depth > 0});
    if (is_block(name)) ++depth;
    name.clear();
  }
  return commands;
}

ListCommands read_list_file(const std::string& path) {
  return parse_list_file(read_file({}, path, limits::index_bytes).or_absent().value_or(""));
}

ListCommands commands_ahead(ListCommands commands) {
  std::size_t count = 0;
  while (count < commands.size() && !finds_package(commands[count], "rocmprobe")) ++count;
  const bool finds_it = count < commands.size();
  for (std::size_t i = 0; i < commands.size() && !finds_it; ++i) {
    if (is_member({"add_subdirectory", "fetchcontent_makeavailable"}, commands[i].name)) count = std::min(count, i);
  }
  commands.resize(count);
  return commands;
}

bool has_command(const ListCommands& commands, std::string_view name, std::string_view argument) {
  return any_of(commands,
                [&](const ListCommand& own) { return own.name == name && is_member(own.arguments, argument); });
}

bool mentions(const ListCommands& commands, std::string_view text) {
  return any_of(commands, [text](const ListCommand& command) { return contains(join(command.arguments, " "), text); });
}

bool enables_hip(const ListCommand& command) {
  return (command.name == "enable_language" || command.name == "project") && is_member(command.arguments, "HIP");
}

Assignments assignments_in(const ListCommands& commands) {
  Assignments assignments;
  bool has_language = false;
  for (const ListCommand& command : commands) {
    has_language = has_language || enables_hip(command);
    const Strings& arguments = command.arguments;
    if (command.name != "set" || arguments.empty()) continue;
    const auto cache = std::find(arguments.begin() + 1, arguments.end(), "CACHE");
    const bool is_cached = cache != arguments.end();
    assignments.push_back({arguments[0], join(Strings(arguments.begin() + 1, cache), ";"), is_cached,
                           is_cached && (arguments.back() == "FORCE" || is_member(arguments, "INTERNAL")),
                           command.is_conditional, has_language});
  }
  return assignments;
}

std::optional<Assignment> sure_assignment(const Assignments& assignments, const std::string& name) {
  std::optional<Assignment> last;
  for (const Assignment& own : assignments) {
    if (own.name == name) last = own.is_conditional ? std::nullopt : std::optional(own);
  }
  return last;
}

ProjectText read_project_text(const ProjectFiles& files) {
  ProjectText text;
  Strings read;
  const auto add_file = [&](const std::string& path) {
    ListCommands commands = read_with_includes(path, read);
    append(text.assignments, assignments_in(commands));
    return commands;
  };
  text.ahead = add_file(files.toolchain);
  text.of_toolchain = text.assignments;
  for (const std::string& path : files.leading) append(text.ahead, commands_ahead(add_file(path)));
  for (const std::string& path : files.earlier) append(text.ahead, add_file(path));
  for (const std::string& path : files.others) add_file(path);
  return text;
}

}  // namespace rocmprobe
