// The GPU code, the kernel folders and the HIP runtimes that some processes use, as an inventory to judge.
#pragma once

#include "artifacts/inventory.hpp"
#include "artifacts/starts/starting_point.hpp"
#include "coverage/loading.hpp"
#include "coverage/rules.hpp"

namespace rocmprobe {

// A file that has something to judge. It is here once, however many processes load it.
struct UsedFile {
  LoadedFile loaded;
  std::size_t start = 0;  // the first that loads it
  const LibraryRow* row = nullptr;
  std::optional<std::size_t> binary{};  // both in the inventory
  std::optional<std::size_t> kernel_folder{};
};

struct UsedRuntime {
  std::optional<LoadedFile> loaded;  // nothing for GPU code that comes with no runtime
  Runtime runtime;
};

struct FileUse {
  std::size_t file = 0;
  bool is_spared = false;  // this process goes on without it, on a GPU that it lacks
};

// One starting point's part.
struct StartUsage {
  std::vector<FileUse> files;
  std::vector<std::size_t> runtimes;
};

struct GpuUsage {
  Inventory inventory;
  std::vector<UsedFile> files;
  std::vector<UsedRuntime> runtimes;
  std::vector<StartUsage> starts;
  Inventory loose_code;
  // Each has only a file's name and the kernels that were compared unasked, which count for no verdict.
  Binaries compared_kernels;
};

// Never empty: with none, it has one of unknown version.
std::vector<Runtime> runtimes_of(const GpuUsage& usage);
// Why a file of a process cannot be judged.
std::optional<Unreadable> problem_of(const LoadedFile& loaded);

GpuUsage gpu_usage_of(const InstalledFiles& files, const StartingPoints& starts, const AuditRules& rules);
// For a library by itself.
GpuUsage gpu_usage_of(const InstalledFiles& files, const Process& process);

}  // namespace rocmprobe
