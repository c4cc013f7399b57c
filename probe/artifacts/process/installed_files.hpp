// Files that a running program may load, read where they are installed. Each is read once.
#pragma once

#include <map>

#include "artifacts/walk.hpp"
#include "formats/host_code/dynamic.hpp"
#include "host/files.hpp"

namespace rocmprobe {

struct InstalledFile {
  std::string location;  // in its machine, with links resolved
  FileIdentity identity{};
  Dynamic dynamic{};
  Contents contents{};
  std::optional<Unreadable> problem{};
  bool is_elf = false;
};
using InstalledFilePtr = std::shared_ptr<const InstalledFile>;

// Whether it holds GPU code, or is, or needs, the HIP runtime or one of ROCm's libraries.
bool uses_hip(const InstalledFile& file);
// The name by which the loader knows it.
std::string loader_name(const InstalledFile& file);

// Anything that the audit reads. nullptr for a file of no interest.
std::shared_ptr<const Artifact> read_artifact(const Machine& machine, const std::string& location, bool with_kernels);

// Reads a program, a library or loose GPU code. Any other file has nothing but its location. From any thread.
InstalledFilePtr read_installed(const Machine& machine, const std::string& location, const FileStatus& status,
                                bool with_kernels);

class InstalledFiles {
 public:
  InstalledFiles(Machine machine, bool with_kernels) : machine_(std::move(machine)), with_kernels_(with_kernels) {}
  [[nodiscard]] const Machine& machine() const { return machine_; }
  [[nodiscard]] bool with_kernels() const { return with_kernels_; }
  const Found<InstalledFilePtr>& at(const std::string& path);
  // The paths that at() was asked for, and could not look at.
  [[nodiscard]] Faults faults() const;
  // Returns the one that is kept: the same file may have been read before.
  InstalledFilePtr keep(const InstalledFilePtr& file);

 private:
  Machine machine_;
  bool with_kernels_;
  std::map<std::string, Found<InstalledFilePtr>> by_path_;
  std::map<FileIdentity, InstalledFilePtr> by_identity_;
};

}  // namespace rocmprobe
