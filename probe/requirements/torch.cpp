#include "requirements/torch.hpp"

#include "core/decode.hpp"
#include "core/limits.hpp"
#include "core/version_spec.hpp"
#include "host/files.hpp"
#include "host/path.hpp"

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

}  // namespace

std::optional<TorchBuild> parse_torch_version(std::string_view text) {
  const auto version = assigned(text, "__version__");
  const auto hip = assigned(text, "hip");
  if (!version && !hip) return std::nullopt;
  TorchBuild build{
      version.value_or(""), parse_version(assigned(text, "rocm").value_or("")), parse_version(hip.value_or("")), {}};
  if (hip && *hip != "None" && !build.hip) return std::nullopt;
  const auto tag = pinned_rocm(build.version);
  // For a while in 2025, `hip` held ROCm's version. HIP's own patch has five digits.
  if (build.hip && build.hip->patch < 100 && !build.rocm && (!tag || compare(tag->version, *build.hip, 2) == 0)) {
    std::swap(build.hip, build.rocm);
  }
  if (!build.rocm && tag && tag->parts > 1) build.rocm = tag->version;
  return build;
}

TorchBuild read_torch(const std::string& site_packages) {
  if (site_packages.empty())
    refuse(malformed(Code::usage, "--torch is given, but empty", "give a site-packages folder"));
  std::string path = join_path(site_packages, "torch/version.py");
  if (!exists({}, path) && file_name(site_packages) == "torch") path = join_path(site_packages, "version.py");
  const FileContent content = read_file({}, path, limits::small_file_bytes);
  const auto build = parse_torch_version(decode_text(content.bytes));
  if (build) return {build->version, build->rocm, build->hip, site_packages};
  refuse(malformed(Code::usage, path + " " + (content.error ? content.problem : "does not state PyTorch's version"),
                   "give the site-packages folder that holds torch, as `pip show torch` prints it", "--torch"));
}

Requirement require_torch(const Survey& survey, const TorchBuild& build) {
  const std::string torch = "torch " + printable(build.version);
  Strings built_for;
  Strings installed;
  bool differs = false;
  for (const Component component : {Component::rocm, Component::hip}) {
    const auto& wanted = component == Component::rocm ? build.rocm : build.hip;
    const auto& known = survey.version(component).known;
    if (wanted) built_for.push_back(describe(component, *wanted, 2));
    if (!wanted || !known) continue;
    installed.push_back(describe(component, known->version));
    differs = differs || compare(*wanted, known->version, 2) != 0;
  }
  Requirement requirement{torch + " (" + (built_for.empty() ? "no ROCm" : join(built_for, ", ")) + ")",
                          installed.empty() ? "-" : join(installed, ", "), std::nullopt};
  if (built_for.empty()) {
    requirement.error = unmet(Code::requirement_unmet, torch + " is not a ROCm build",
                              "install it from PyTorch's index for this ROCm", build.site_packages);
  } else if (installed.empty()) {
    requirement.error = version_unknown(survey.install(), build.rocm ? Component::rocm : Component::hip);
  } else if (differs) {
    requirement.error = unmet(Code::requirement_unmet,
                              torch + " was built for " + in_words(built_for) + ", and this is " + in_words(installed),
                              "install the torch for this ROCm, or set ROCM_PATH to the install that it was built for",
                              build.site_packages);
  }
  return requirement;
}

}  // namespace rocmprobe
