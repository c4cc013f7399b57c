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
};
// Nothing if the text is not such a file.
std::optional<TorchBuild> parse_torch_version(std::string_view text);

// `site_packages` is a folder of this machine.
Requirement require_torch(Survey& survey, const std::string& site_packages);

}  // namespace rocmprobe
