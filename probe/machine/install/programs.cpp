#include "machine/install/programs.hpp"

#include "host/path.hpp"

namespace rocmprobe {
namespace {

Tool tool_at(const FileSearch& files, const std::string& path) {
  return {path, parent_path(parent_path(files.real_path(path).value_or("/")))};
}

bool leads_to_launcher(const FileSearch& files, const std::string& path) {
  return is_compiler_launcher(files.real_path(path).value_or(path));
}

}  // namespace

bool is_compiler_launcher(std::string_view program) {
  return is_member({"ccache", "sccache", "buildcache", "distcc", "icecc"}, file_name(program));
}

// The program's own path may have spaces too.
std::optional<std::string> locate_program(const FileSearch& files, const std::string& command) {
  for (auto end = command.size(); end != 0 && end != std::string::npos; end = command.rfind(' ', end - 1)) {
    const std::string name = command.substr(0, end);
    const std::string rest(trim(command.substr(end)));
    if (is_compiler_launcher(name) && !rest.empty()) return locate_program(files, rest);
    if (contains(name, "/") && files.is_file(name)) return absolute_path(files.machine(), name);
    if (auto program = contains(name, "/") ? std::nullopt : files.find_program(name)) return program;
  }
  return std::nullopt;
}

std::string behind_launcher(const FileSearch& files, const std::string& program) {
  const auto next = leads_to_launcher(files, program) ? tool_on_path(files, file_name(program)) : std::nullopt;
  return next ? next->path : program;
}

std::optional<Tool> tool_on_path(const FileSearch& files, const std::string& name,
                                 const std::function<bool(const FileSearch& files, const Tool& tool)>& accept) {
  const auto path = files.find_program(name, [&accept](const FileSearch& there, const std::string& candidate) {
    return !leads_to_launcher(there, candidate) && (!accept || accept(there, tool_at(there, candidate)));
  });
  return path ? std::optional(tool_at(files, *path)) : std::nullopt;
}

std::vector<Tool> tools_named_in(const FileSearch& files, const Tool& script) {
  const std::string text = files.bytes_of(script.path);
  std::vector<Tool> tools;
  for (const std::string& line : starts_with(text, "#!") ? words(text, "\r\n") : Strings{}) {
    for (const std::string& word : shell_words(line.substr(0, line.find('#')))) {
      const std::string path = word.substr(word.find('=') + 1);
      if (is_absolute(path) && file_name(path) == file_name(script.path) && files.is_file(path))
        tools.push_back(tool_at(files, path));
    }
  }
  return tools;
}

}  // namespace rocmprobe
