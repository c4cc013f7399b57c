#include "coverage/audit/packages.hpp"

#include "core/package_names.hpp"

namespace rocmprobe {
namespace {

// From the least to the most. A build with HIP off may still pack code that came ready-made: code objects from its
// sources, or a copy of one of ROCm's libraries.
enum class GpuCode { none, ready_made, own };

struct PackageBuild {
  const Package* package;
  PackageName name;
  std::optional<GpuCode> code;  // nothing if a file was not read, or stands for one that is elsewhere
};

std::optional<GpuCode> gpu_code_in(const Inventory& inventory, const Package& package) {
  GpuCode most = GpuCode::none;
  bool is_known = true;
  for (std::size_t i = package.first_binary; i < package.end_of_binaries; ++i) {
    const Binary& file = inventory.binaries[i];
    const bool has_code =
        !file.contents.bundles.empty() || file.contents.kpack_reference || file.contents.kpack_archive;
    is_known = is_known && has_code;
    if (has_code)
      most = std::max(most, file.contents.is_host && !is_of_rocm(file.name) ? GpuCode::own : GpuCode::ready_made);
  }
  return is_known || most == GpuCode::own ? std::optional(most) : std::nullopt;
}

using BuildsByRelease = std::map<std::pair<std::string, std::string>, std::vector<PackageBuild>>;

BuildsByRelease builds_by_release(const Inventory& inventory) {
  BuildsByRelease releases;
  for (const Package& package : inventory.packages) {
    auto name = package_name_of(package.name);
    if (!name) continue;
    if (package.is_sdist) name->platform = Platform::source;
    releases[{name->name, name->version}].push_back({&package, *name, gpu_code_in(inventory, package)});
  }
  return releases;
}

bool has_more_code(const PackageBuild& other, const PackageBuild& build) {
  return build.code && other.code > build.code;
}

// Whether it should have what the other has.
bool is_built_alike(const PackageBuild& build, const PackageBuild& other) {
  const PackageName& name = build.name;
  if (name.variant != other.name.variant || name.platform == Platform::source) return false;
  // Pure Python is a fallback, unless it calls itself a build for ROCm.
  if (name.platform == Platform::any) return name.variant.count("rocm") > 0;
  if (name.platform == Platform::no_rocm && other.name.platform != Platform::no_rocm) return false;
  // A wheel for a platform is meant to have binaries, and a build with HIP off may leave them all out.
  return build.package->has_binaries || name.is_wheel;
}

// A name that says nothing may have lost its +rocm when HIP was not found.
bool says_it_is_for_no_rocm(const PackageName& name) {
  return name.platform != Platform::may_have_rocm || (!name.variant.empty() && name.variant.count("rocm") == 0);
}

Finding hip_off_finding(const PackageBuild& build, const PackageBuild& other, const TargetIds& expected) {
  const std::string& name = build.package->name;
  const std::string lack = build.code == GpuCode::none ? "has no GPU code" : "has no GPU code in its own binaries";
  return about_file(
      unmet(Code::package_host_only, name + " " + lack + ", though " + other.package->name + " of the same release has",
            "build it with HIP turned on; if it is meant for CPUs, give it a version such as " + build.name.version +
                "+cpu, or leave it out with --ignore"),
      name, to_strings(expected), lack + ", though another build of the same release has");
}

}  // namespace

PackageReview review_packages(const Inventory& inventory, const TargetIds& expected) {
  PackageReview review;
  if (expected.empty()) return review;
  Strings suspects = inventory.host_only_packages;
  for (const auto& release : builds_by_release(inventory)) {
    for (const PackageBuild& build : release.second) {
      const auto has_more = [&build](const PackageBuild& other) { return has_more_code(other, build); };
      const auto is_proof = [&](const PackageBuild& other) { return has_more(other) && is_built_alike(build, other); };
      const std::string& name = build.package->name;
      if (const PackageBuild* other = first_of(release.second, is_proof)) {
        review.built_without_hip.push_back(name);
        review.findings.push_back(hip_off_finding(build, *other, expected));
      } else if (build.code == GpuCode::none && any_of(release.second, has_more)) {
        if (says_it_is_for_no_rocm(build.name)) review.excused.push_back(name);
        if (build.package->has_binaries && build.name.platform != Platform::source) add_distinct(suspects, name);
      }
    }
  }
  const std::string cause = "has binaries, but no GPU code";
  for (const std::string& package : suspects) {
    if (is_member(review.built_without_hip, package)) continue;
    review.findings.push_back(
        about_file(warning(Code::package_host_only, package + " " + cause,
                           "check that it was built with HIP turned on, or leave it out with --ignore"),
                   package, to_strings(expected), cause));
  }
  return review;
}

}  // namespace rocmprobe
