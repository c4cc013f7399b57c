// Whether a PyTorch was built for this install.
#pragma once

#include "requirements/requirement.hpp"
#include "survey/survey.hpp"

namespace rocmprobe {

// What torch/version.py says. The file is read, and never run.
struct TorchBuild {
  std::string version;
  std::optional<Version> rocm;
  std::optional<Version> hip;
  std::string site_packages;
};
// Nothing if the text is not such a file.
std::optional<TorchBuild> parse_torch_version(std::string_view text);

// From a folder of this machine. Refuses one that has no torch.
TorchBuild read_torch(const std::string& site_packages);

Requirement require_torch(const Survey& survey, const TorchBuild& build);

}  // namespace rocmprobe
