// The comparisons at the end of the configure, of the project that cmake/detail/gather.cmake describes.
#include "apps/rocmprobe-cmake/commands.hpp"
#include "build/project/directories.hpp"
#include "commands/project.hpp"
#include "commands/watch.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

// A NAME in capitals is one of CMake's own variables or properties. Several values of one make a list.
bool read_property(Properties& of_cmake, const FieldReader& read) {
  const std::string_view name = read.name;
  const bool is_cmakes = !name.empty() && name[0] >= 'A' && name[0] <= 'Z' && !starts_with(name, "ROCmProbe");
  if (!is_cmakes || read.value.empty()) return is_cmakes;
  std::string& list = of_cmake[std::string(name)];
  list += (list.empty() ? "" : ";") + read.value;
  return true;
}

bool read_field(CacheWrite& write, const FieldReader& read) {
  return read("value", write.value) || read("file", write.file) || read("gate", write.gate) ||
         read("forced", write.is_forced) || read("in", write.directory);
}

bool read_field(GateCall& gate, const FieldReader& read) {
  return read("archs", gate.archs) || read("called_in", gate.called_in) || read("position", gate.position) ||
         read("enclosing", gate.enclosing) || read("list_file", gate.list_file) || read("droppable", gate.droppable) ||
         read("compilers", gate.compilers) || read("earlier_archs", gate.earlier_archs) ||
         read("filtered", gate.filtered) || read("after_hip", gate.is_after_hip) || read("dropped", gate.dropped) ||
         read("held", gate.held) || read("file", gate.files) || read_property(gate.given, read);
}

bool read_field(Directory& directory, const FieldReader& read) {
  if (read.name == "install") directory.install_parts = words(read.value, path_list_separator);
  return read.name == "install" || read_property(directory.variables, read) ||
         read("ROCmProbe__GATE", directory.gate) || read("parent", directory.parent) ||
         read("list_file", directory.list_file) || read("configurations", directory.configurations) ||
         read("guessed_archs", directory.guessed_archs) || read("hip_package", directory.hip_package) ||
         read("definitions", directory.definitions) || read("cached", directory.cached) ||
         read("began_unseen", directory.began_unseen);
}

bool read_field(Target& target, const FieldReader& read) {
  return read_property(target.properties, read) || read("position", target.position) ||
         read("links", target.is_linked) || read("ROCmProbe_NARROWED", target.narrowed) ||
         read("ROCmProbe_EXPECTED", target.expected);
}

bool read_field(Source& source, const FieldReader& read) {
  return read_property(source.properties, read) || read("script", source.script) ||
         read("script_text", source.script_text) || read("unread", source.is_unread);
}

// gate=, cache_write=, directory=, target= and source= each begin a record, and come in that order.
Project project_of(Call& call) {
  Project project;
  // The latest of each kind, as long as no record of an outer kind has followed it.
  GateCall* gate = nullptr;
  Directory* directory = nullptr;
  Target* target = nullptr;
  Source* source = nullptr;
  call.take_each([&](std::string_view name, const std::string& value) {
    if (consume(name, ".")) {
      const FieldReader read{name, value};
      if (source != nullptr) return read_field(*source, read);
      if (target != nullptr) return read_field(*target, read);
      if (directory != nullptr) return read_field(*directory, read);
      if (!project.cache_writes.empty()) return read_field(project.cache_writes.back(), read);
      return gate != nullptr && read_field(*gate, read);
    }
    if (name == "gate" && directory == nullptr) {
      gate = &project.gates.emplace_back(GateCall{value});
    } else if (name == "cache_write" && directory == nullptr) {
      project.cache_writes.push_back({value});
    } else if (name == "directory") {
      directory = &project.directories.emplace_back(Directory{value});
      target = nullptr;
      source = nullptr;
    } else if (name == "target" && directory != nullptr) {
      target = &directory->targets.emplace_back(Target{value});
      source = nullptr;
    } else if (name == "source" && target != nullptr) {
      source = &find_or_add(target->sources, [&value](const Source& own) { return own.name == value; }, {value});
    } else {
      return false;
    }
    return true;
  });
  add_unseen_definitions(project);
  return project;
}

}  // namespace

Reply reply_to_project(Call& call, const AuditCalls* /*audit*/) {
  const Project project = project_of(call);
  const auto [changes, findings, files_read] = run_project_check(call.finish().options, project);
  std::string code;
  Strings numbers;
  for (const TargetChange& change : changes) {
    const std::string& n = numbers.emplace_back(std::to_string(numbers.size()));
    code += reply_variable("target_" + n, change.target) + reply_list("flags_" + n, change.flags) +
            reply_variable("for_cxx_" + n, change.for_cxx ? "TRUE" : "FALSE") +
            reply_list("scripts_" + n, change.scripts);
  }
  return {code + reply_list("changes", numbers) + reply_list("files_read", files_read), findings, {}};
}

Reply reply_to_watch(Call& call, const AuditCalls* /*audit*/) {
  const std::vector<UserSetting> settings = gate_settings_of(call).used;
  const Project project = project_of(call);
  const auto [summary, findings] = run_watch(call.finish().options, settings, project);
  return {{}, findings, summary};
}

}  // namespace rocmprobe
