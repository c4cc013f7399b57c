#include "apps/rocmprobe-cmake/project_records.hpp"

namespace rocmprobe {
namespace {

Record& add_record(std::vector<Record>& records, const std::string& name) {
  return records.emplace_back(Record{name, {}, {}});
}

}  // namespace

Project project_of(const Call& call) {
  Project project;
  Record* directory = nullptr;
  Record* target = nullptr;
  Record* latest = nullptr;
  for (const auto& [name, value] : call.arguments) {
    if (name == "gate") latest = &add_record(project.gates, value);
    if (name == "directory") {
      latest = directory = &add_record(project.directories, value);
      target = nullptr;
    }
    if (name == "target" && directory != nullptr) latest = target = &add_record(directory->children, value);
    if (name == "source" && target != nullptr) latest = &add_record(target->children, value);
    if (starts_with(name, ".") && latest != nullptr && !value.empty()) latest->properties[name.substr(1)] = value;
  }
  return project;
}

}  // namespace rocmprobe
