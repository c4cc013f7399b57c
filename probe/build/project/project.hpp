// A CMake project at the end of its configure, as the modules gather it. Values are CMake's own text: lists have ';',
// and generator expressions are not evaluated.
#pragma once

#include <map>

#include "core/text.hpp"

namespace rocmprobe {

using Properties = std::map<std::string, std::string>;

// Empty if it is not set.
inline std::string property(const Properties& properties, const std::string& name) {
  const auto found = properties.find(name);
  return found == properties.end() ? "" : found->second;
}

inline Strings list_property(const Properties& properties, const std::string& name) {
  return words(property(properties, name), ";");
}

// A directory, a target or a source, as cmake/detail/gather.cmake writes it, or a gate, as gate.cmake does.
struct Record {
  std::string name;
  Properties properties;
  std::vector<Record> children;  // a directory's targets; a target's sources
};

struct Project {
  std::vector<Record> directories;  // named by their binary folders
  std::vector<Record> gates;        // in the order of the calls
};

inline const Record* find_record(const std::vector<Record>& records, const std::string& name) {
  for (const Record& record : records) {
    if (record.name == name) return &record;
  }
  return nullptr;
}

// Null for the top directory.
inline const Record* parent_of(const Project& project, const Record& directory) {
  return find_record(project.directories, property(directory.properties, "parent"));
}

}  // namespace rocmprobe
