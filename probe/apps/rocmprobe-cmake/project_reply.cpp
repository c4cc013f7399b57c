// The comparison at the end of the configure, of the project that cmake/detail/gather.cmake describes.
#include "apps/rocmprobe-cmake/commands.hpp"
#include "commands/project.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

void read_value(std::string& field, const std::string& value) { field = value; }
void read_value(Strings& field, const std::string& value) { field = words(value, ";"); }
void read_value(bool& field, const std::string& /*value*/) { field = true; }
void read_value(std::uint64_t& field, const std::string& value) { field = parse_unsigned(value).value_or(0); }
void read_value(std::optional<std::uint64_t>& field, const std::string& value) { field = parse_unsigned(value); }

// Each call gives the value to `field` if the name is that field's, and returns whether it is.
struct FieldReader {
  std::string_view name;
  const std::string& value;

  template <class Field>
  bool operator()(std::string_view field_name, Field& field) const {
    if (name == field_name) read_value(field, value);
    return name == field_name;
  }
  bool operator()(Properties& of_cmake) const {
    const bool is_cmakes = !name.empty() && name[0] >= 'A' && name[0] <= 'Z' && !starts_with(name, "ROCmProbe");
    if (is_cmakes && !value.empty()) of_cmake[std::string(name)] = value;
    return is_cmakes;
  }
};

bool read_field(GateCall& gate, const FieldReader& read) {
  return read("archs", gate.archs) || read("called_in", gate.called_in) || read("position", gate.position) ||
         read("enclosing", gate.enclosing) || read("list_file", gate.list_file) || read("droppable", gate.droppable) ||
         read("compilers", gate.compilers) || read("earlier_archs", gate.earlier_archs) ||
         read("filtered", gate.filtered) || read("after_hip", gate.is_after_hip);
}

bool read_field(Directory& directory, const FieldReader& read) {
  if (read.name == "install") directory.install_parts = words(read.value, path_list_separator);
  return read.name == "install" || read(directory.variables) || read("ROCmProbe__GATE", directory.gate) ||
         read("parent", directory.parent) || read("list_file", directory.list_file) ||
         read("configurations", directory.configurations) || read("guessed_archs", directory.guessed_archs) ||
         read("hip_package", directory.hip_package);
}

bool read_field(Target& target, const FieldReader& read) {
  return read(target.properties) || read("position", target.position) || read("links", target.is_linked) ||
         read("ROCmProbe_NARROWED", target.narrowed) || read("ROCmProbe_EXPECTED", target.expected);
}

bool read_field(Source& source, const FieldReader& read) {
  return read(source.properties) || read("script", source.script) || read("script_text", source.script_text);
}

// gate=, directory=, target= and source= each begin a record, and .NAME= belongs to the latest. A NAME in capitals is
// one of CMake's own variables or properties.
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
      return directory != nullptr ? read_field(*directory, read) : gate != nullptr && read_field(*gate, read);
    }
    if (name == "gate" && directory == nullptr) {
      gate = &project.gates.emplace_back(GateCall{value});
    } else if (name == "directory") {
      directory = &project.directories.emplace_back(Directory{value});
      target = nullptr;
      source = nullptr;
    } else if (name == "target" && directory != nullptr) {
      target = &directory->targets.emplace_back(Target{value});
      source = nullptr;
    } else if (name == "source" && target != nullptr) {
      source = &target->sources.emplace_back(Source{value});
    } else {
      return false;
    }
    return true;
  });
  return project;
}

}  // namespace

Reply reply_to_project(Call& call, const AuditCalls* /*audit*/) {
  const Project project = project_of(call);
  const auto [changes, findings] = run_project_check(call.finish().options, project);
  std::string code;
  Strings numbers;
  for (const TargetChange& change : changes) {
    const std::string& n = numbers.emplace_back(std::to_string(numbers.size()));
    code += reply_variable("target_" + n, change.target) + reply_list("narrowed_" + n, change.narrowed) +
            reply_list("flags_" + n, change.flags) + reply_variable("for_cxx_" + n, change.for_cxx ? "TRUE" : "FALSE") +
            reply_list("scripts_" + n, change.scripts);
  }
  return {code + reply_list("changes", numbers), findings, {}};
}

}  // namespace rocmprobe
