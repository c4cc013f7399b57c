// What a project's CMake files say. Nothing is evaluated, so this serves only where CMake cannot be asked: for the code
// that ran before rocmprobe was found, and for a set(CACHE) that did nothing.
#pragma once

#include "core/text.hpp"

namespace rocmprobe {

struct ListCommand {
  std::string name;  // in lower case
  Strings arguments;
  bool is_conditional = false;  // inside any block
};
using ListCommands = std::vector<ListCommand>;

ListCommands parse_list_file(std::string_view text);
// None for a file that cannot be read.
ListCommands read_list_file(const std::string& path);

// Those that have surely run before rocmprobe is found, here or in a subdirectory.
ListCommands commands_ahead(ListCommands commands);
bool has_command(const ListCommands& commands, std::string_view name, std::string_view argument);
// Whether any argument holds this text.
bool mentions(const ListCommands& commands, std::string_view text);
bool enables_hip(const ListCommand& command);

// A call of set().
struct Assignment {
  std::string name;
  std::string value;  // as it is written
  bool is_cached = false;
  bool is_forced = false;
  bool is_conditional = false;
  bool follows_language = false;  // in the same file, HIP is enabled before it
};
using Assignments = std::vector<Assignment>;

Assignments assignments_in(const ListCommands& commands);

inline bool is_literal(const Assignment& assignment) { return !contains(assignment.value, "$"); }

inline bool spells(const Assignment& assignment, const std::string& value) {
  return words(assignment.value, ";") == words(value, ";");
}
// The last one of that name, if it surely runs.
std::optional<Assignment> sure_assignment(const Assignments& assignments, const std::string& name);

// What is known of a project's code.
struct ProjectText {
  Assignments assignments{};  // in all the files that are known to have run
  ListCommands ahead{};       // of the files that lead to the first find_package(ROCmProbe)
  Assignments of_toolchain{};
};

struct ProjectFiles {
  std::string toolchain;
  Strings leading;  // to this call, outermost first
  Strings earlier;  // of the directories that were added before the first find_package(ROCmProbe)
  Strings others;
};

// With the files that each one includes, where their names can be told.
ProjectText read_project_text(const ProjectFiles& files);

}  // namespace rocmprobe
