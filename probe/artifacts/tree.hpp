// Files, folders and containers as one tree. Nothing is run, loaded or written.
#pragma once

#include "artifacts/folder.hpp"
#include "formats/table.hpp"

namespace rocmprobe {

struct Artifact {
  std::string name;  // as shown: w.whl!pkg/lib.so
  Member member;     // what its container says of it, and its problem if it cannot be judged
  bool on_disk = false;
  const Format* format = nullptr;  // nullptr unless it is a file that could be opened
  Contents contents;
  // Of a container's members, only these are kept: containers, archives, broken links, GPU code and problems.
  std::vector<Artifact> members;
  std::size_t other_files = 0;
};

// One PATH of the audit.
struct Root {
  Artifact artifact;
  std::vector<Artifact> referenced;  // files outside every PATH that its libraries refer to
};
using Tree = std::vector<Root>;

// Refuses a path that does not exist.
Tree read_tree(const Strings& paths, const ReadOptions& options, const Progress& progress = {});

// A file that is not on disk.
Artifact read_artifact(const std::string& name, const Span& bytes, const ReadOptions& options);

bool has_role(const Artifact& artifact, Role role);
// Such as lib.so.1 or k.hsaco. Content decides what a file is, but an empty file with such a name counts as damaged.
bool has_binary_name(std::string_view path);
Unreadable unsupported_archive_problem();

}  // namespace rocmprobe
