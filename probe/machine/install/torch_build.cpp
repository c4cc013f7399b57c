#include "machine/install/torch_build.hpp"

#include "core/pins.hpp"
#include "host/path.hpp"
#include "machine/install/layout.hpp"
#include "machine/install/search_steps.hpp"
#include "machine/install/version_files.hpp"

namespace rocmprobe {
namespace {

// The value in `name = 'value'` or `name: Optional[str] = 'value'`.
std::optional<std::string> assigned(std::string_view text, std::string_view name) {
  while (!text.empty()) {
    std::string_view line = consume_line(text);
    line = line.substr(0, line.find('#'));
    const auto equals = line.find('=');
    if (equals == std::string_view::npos || trim(line.substr(0, line.find_first_of(":="))) != name) continue;
    return std::string(trim(line.substr(equals + 1), " \t'\""));
  }
  return std::nullopt;
}

// Those that the user's `python` may import from, in its order.
Strings python_prefixes(const FileSearch& files) {
  return {python_prefix(files, variable_text(files.machine(), "Python_EXECUTABLE")),
          python_prefix(files, variable_text(files.machine(), "Python3_EXECUTABLE")),
          variable_text(files.machine(), "VIRTUAL_ENV"),
          variable_text(files.machine(), "CONDA_PREFIX"),
          user_prefix(files),
          python_prefix(files, "python3")};
}

}  // namespace

std::optional<TorchBuild> parse_torch_version(std::string_view text) {
  const auto version = assigned(text, "__version__");
  const auto hip = assigned(text, "hip");
  if (!version && !hip) return std::nullopt;
  TorchBuild build{
      version.value_or(""), parse_version(assigned(text, "rocm").value_or("")), parse_version(hip.value_or("")), {}};
  build.is_for_cuda = assigned(text, "cuda").value_or("None") != "None";
  if (hip && *hip != "None" && !build.hip) return std::nullopt;
  const std::vector<WrittenVersion> tags = versions_in_pin(build.version);
  const auto tag = tags.size() == 1 ? std::optional(tags[0]) : std::nullopt;
  // For a while in 2025, `hip` held ROCm's version. HIP's own patch has five digits.
  if (build.hip && build.hip->patch < 100 && !build.rocm && (!tag || compare(tag->version, *build.hip, 2) == 0)) {
    std::swap(build.hip, build.rocm);
  }
  if (!build.rocm && tag && tag->parts > 1) build.rocm = tag->version;
  return build;
}

std::optional<TorchBuild> find_torch_with_rocm(const FileSearch& files) {
  for (const std::string& prefix : python_prefixes(files)) {
    for (const std::string& site : is_absolute(prefix) ? site_folders(files, prefix) : Strings{}) {
      auto build = parse_torch_version(files.text_of(join_path(site, "torch/version.py")));
      if (!build) continue;
      build->site_packages = site;
      const bool has_own_rocm = (build->hip || build->rocm) && hip_library_in(files, join_path(site, "torch/lib"));
      return has_own_rocm ? build : std::nullopt;
    }
  }
  return std::nullopt;
}

}  // namespace rocmprobe
