// Files, folders and containers as one tree. Nothing is run or loaded.
#pragma once

#include "artifacts/walk.hpp"
#include "host/machine.hpp"

namespace rocmprobe {

// Is told of each read of the disk, from any thread: the file, and how many bytes.
using Progress = std::function<void(const std::string& file, std::size_t bytes)>;

// One PATH of the audit.
struct Root {
  Entry entry;
  Entries referenced{};  // files outside every PATH that its libraries refer to
};
using Tree = std::vector<Root>;

// Refuses a path that does not exist.
void require_paths(const Machine& machine, const Strings& paths);
Tree read_tree(const Strings& paths, const WalkOptions& options, const Progress& progress = {});

// nullptr for a file of no interest.
std::shared_ptr<const Artifact> read_one_file(const std::string& location, const WalkOptions& options);
Unreadable over_unpacking_limit();
// A file that is not on disk.
Root read_root(const std::string& name, const Span& bytes, const WalkOptions& options);

// How the names of a PATH's members begin: "dist/" or "k.whl!".
std::string prefix_of(const Entry& root);

}  // namespace rocmprobe
