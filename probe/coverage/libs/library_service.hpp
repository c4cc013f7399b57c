// The view that `libs` has of the fits: which GPUs one of ROCm's libraries serves, by its own code, its kernel folder
// and the libraries that it links.
#pragma once

#include "coverage/gpu_usage.hpp"
#include "coverage/verdict.hpp"
#include "machine/install/libraries.hpp"

namespace rocmprobe {

struct LibraryCode {
  InstalledLibrary library;
  GpuUsage usage{};
  std::vector<Unit> units{};
  std::optional<Finding> unread{};  // why some of it cannot be judged
  Strings named_gpus{};             // by its own header, if it has such a one
};

// `folders` are the install's.
LibraryCode read_library_code(InstalledFiles& files, const InstalledLibrary& library, const Strings& folders);

struct Service {
  Status status = Status::ok;
  Message reason{};  // a sentence, for any other status
  Message fix{};
  std::string from{};
  Lack lack = Lack::nothing;
  std::string spared{};  // where it lacks the GPU only in the calls that use a library that it links: that one
};

Service service_of(const LibraryCode& code, const TargetId& gpu);

// As most headers do, and a library that compiles its kernels at run time or has none, if what it links has none.
bool serves_every_gpu(const LibraryCode& code);
// The GPUs that could be among those that it serves, in the order of the table.
Strings processors_to_try(const LibraryCode& code);

}  // namespace rocmprobe
