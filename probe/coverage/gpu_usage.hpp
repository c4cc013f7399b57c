// The GPU code, the kernel folders and the HIP runtimes that some processes use, as an inventory to judge.
#pragma once

#include "artifacts/inventory.hpp"
#include "artifacts/process/processes.hpp"
#include "coverage/loading.hpp"
#include "coverage/rules.hpp"

namespace rocmprobe {

// A file that has something to judge.
struct UsedFile {
  LoadedFile loaded;
  const LibraryRow* row = nullptr;
  std::optional<std::size_t> binary{};  // both in the inventory
  std::optional<std::size_t> kernel_folder{};
  std::optional<Dependency> missing{};  // in a folder, the first library that it needs and does not get
};

struct UsedRuntime {
  std::optional<LoadedFile> loaded;  // nothing for GPU code that comes with no runtime
  Runtime runtime;
};

struct GpuUsage {
  Inventory inventory;
  std::vector<UsedFile> files;
  std::vector<UsedRuntime> runtimes;
};

// Never empty: with none, it has one of unknown version.
std::vector<Runtime> runtimes_of(const GpuUsage& usage);

// The runtimes that a process's files need, or else those that lie in its folder.
std::vector<std::size_t> runtimes_in(const Process& process);

GpuUsage gpu_usage_of(const InstalledFiles& files, const Processes& processes, const AuditRules& rules);

}  // namespace rocmprobe
