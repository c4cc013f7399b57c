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

struct Source {
  std::string name;  // its path
  Properties properties{};
  std::string script{};  // FindHIP's, if that compiles it
  std::string script_text{};
  bool is_unread = false;  // CMake could not be asked for its properties
};

struct Target {
  std::string name;
  Properties properties{};
  std::vector<Source> sources{};            // but for those whose extension says all
  std::optional<std::uint64_t> position{};  // how many its directory had made before; nothing if it compiles nothing
  bool is_linked = false;
  Strings narrowed{};      // by rocmprobe_filter(TARGETS)
  std::string expected{};  // by rocmprobe_verify(EXPECT)
};

struct Directory {
  std::string name;  // its binary folder
  Properties variables{};
  std::vector<Target> targets{};
  std::string gate{};  // the one whose results are set at its end
  std::string parent{};
  std::string list_file{};
  Strings configurations{};
  Strings guessed_archs{};  // by CMake, for the HIP language
  std::string hip_package{};
  Strings install_parts{};           // where it has found an install of its own
  std::string definitions{};         // the flags of add_definitions()
  bool began_unseen = false;         // before rocmprobe was found, so `definitions` lacks the earliest
  std::string unsure_definitions{};  // of those, the ones that name architectures and may not have run
  Strings cached{};                  // those of its variables that name architectures, and are only cache entries
};

// A call of rocmprobe_targets().
struct GateCall {
  std::string name;
  Strings archs{};
  std::string called_in{};     // a directory
  std::uint64_t position = 0;  // how many targets that had made before
  std::string enclosing{};     // the gate whose results it took
  std::string list_file{};
  Strings droppable{};
  Strings compilers{};      // that it has asked
  Strings earlier_archs{};  // CMAKE_HIP_ARCHITECTURES before it
  Strings filtered{};       // the result of each rocmprobe_filter(), as {gfx942,gfx950}
  bool is_after_hip = false;
  Strings dropped{};
  Properties given{};  // the variables that name architectures, before it
  Strings held{};      // those of them that had no cache entry
  Strings files{};     // the project's, which ran under it
};

// A change to one of the cache entries that name architectures, after the first gate.
struct CacheWrite {
  std::string name;
  std::string value{};
  std::string file{};
  std::string gate{};      // the one in force, if any
  bool is_forced = false;  // it replaced an entry
  std::string directory{};
};

struct Project {
  std::vector<Directory> directories;  // the top one first
  std::vector<GateCall> gates;         // in the order of the calls
  std::vector<CacheWrite> cache_writes{};
};

// Null if there is none.
template <class Record>
const Record* find_named(const std::vector<Record>& records, const std::string& name) {
  return first_of(records, [&name](const Record& record) { return record.name == name; });
}

inline const Directory* parent_of(const Project& project, const Directory& directory) {
  return find_named(project.directories, directory.parent);
}

}  // namespace rocmprobe
