// The ROCm that a PyTorch was built for. Its files are read, and never run.
#pragma once

#include "core/version.hpp"
#include "host/file_search.hpp"

namespace rocmprobe {

// What torch/version.py says.
struct TorchBuild {
  std::string version;
  std::optional<Version> rocm;
  std::optional<Version> hip;
  std::string site_packages;
  bool is_for_cuda = false;
};
// Nothing if the text is not such a file.
std::optional<TorchBuild> parse_torch_version(std::string_view text);

// The PyTorch of the user's Python, if its wheel has brought a HIP runtime along.
std::optional<TorchBuild> find_torch_with_rocm(const FileSearch& files);

}  // namespace rocmprobe
