#include "coverage/audit/packages.hpp"

#include "artifacts/file_names.hpp"
#include "core/package_names.hpp"
#include "coverage/audit/pairing.hpp"

namespace rocmprobe {
namespace {

// From the least to the most. A build with HIP off may still pack code that came ready-made: code objects from its
// sources, or a copy of a library that it depends on.
enum class GpuCode { none, ready_made, own };

// The host binaries of one package that have one role; see role_of_binary().
struct Namesakes {
  Strings with_code;  // or that were not read
  Strings host_only;
  bool is_known = true;
};
using BinariesByRole = std::map<std::string, Namesakes>;

struct PackageBuild {
  const Package* package;
  PackageName name;
  std::optional<GpuCode> code;  // nothing if a file was not read, or stands for one that is elsewhere
  BinariesByRole binaries;
};

bool is_gpu_binary(const Binary& file) {
  return !file.contents.bundles.empty() || file.contents.kpack_reference || file.contents.kpack_archive;
}

std::optional<GpuCode> gpu_code_in(const Inventory& inventory, const Package& package) {
  GpuCode most = GpuCode::none;
  bool is_known = true;
  for (std::size_t i = package.first_binary; i < package.end_of_binaries; ++i) {
    const Binary& file = inventory.binaries[i];
    // auditwheel and delvewheel put what a wheel depends on in NAME.libs.
    const bool is_own = file.contents.is_host && !is_of_rocm(file.name) && !contains(file.paths[0], ".libs/");
    is_known = is_known && is_gpu_binary(file);
    if (is_gpu_binary(file)) most = std::max(most, is_own ? GpuCode::own : GpuCode::ready_made);
  }
  return is_known || most == GpuCode::own ? std::optional(most) : std::nullopt;
}

std::vector<PackageBuild> package_builds(const Inventory& inventory) {
  std::map<Shipment, BinariesByRole> binaries;
  for (const Binary& file : inventory.binaries) {
    if (file.contents.is_debug || (!file.contents.is_host && file.problems.empty())) continue;
    Namesakes& alike = binaries[shipment_of({file.name, file.root, file.paths[0]})][role_of_binary(file.name)];
    alike.with_code.push_back(file.name);
    alike.is_known = alike.is_known && is_gpu_binary(file);
  }
  for (const ShippedFile& file : inventory.host_only_files)
    binaries[shipment_of(file)][role_of_binary(file.name)].host_only.push_back(file.name);

  std::vector<PackageBuild> builds;
  for (const Package& package : inventory.packages) {
    if (const auto name = package_name_of(package.name))
      builds.push_back({&package, *name, gpu_code_in(inventory, package), binaries[package.shipment]});
  }
  return builds;
}

// What has no GPU code, and its counterpart in another package, which has some.
struct HipOffSign {
  std::string lacking;
  std::string counterpart;
};

// Both may have a binary for CPUs that is named as the one for GPUs is, so the two kinds are counted.
std::optional<HipOffSign> host_only_counterpart(const PackageBuild& build, const PackageBuild& other) {
  for (const auto& [role, own] : build.binaries) {
    const auto found = other.binaries.find(role);
    if (found == other.binaries.end()) continue;
    const Namesakes& theirs = found->second;
    if (!theirs.is_known || own.host_only.size() <= theirs.host_only.size() ||
        own.with_code.size() >= theirs.with_code.size())
      continue;
    const auto pairs = pair_paths(theirs.with_code, own.host_only);
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      if (const auto pair = pairs[i]) return HipOffSign{own.host_only[*pair], theirs.with_code[i]};
    }
    return HipOffSign{own.host_only[0], theirs.with_code[0]};
  }
  return std::nullopt;
}

bool has_more_code(const PackageBuild& other, const PackageBuild& build) {
  return build.code && other.code > build.code;
}

// Whether one is installed in place of the other. The parts of a split release may share a library that they
// depend on, but no program, and each has binaries of its own.
bool is_other_build_of(const PackageBuild& build, const PackageBuild& other) {
  if (build.name.manager == "whl" && other.name.manager == "whl" && build.name.name == other.name.name) return true;
  const auto is_in_other = [&other](const auto& entry) { return other.binaries.count(entry.first) > 0; };
  const auto is_shared_program = [&](const auto& entry) { return !has_binary_name(entry.first) && is_in_other(entry); };
  return any_of(build.binaries, is_shared_program) || (!build.binaries.empty() && all_of(build.binaries, is_in_other));
}

// With HIP off, a build either compiles a binary without its kernels, or leaves it out.
std::optional<HipOffSign> hip_off_sign(const PackageBuild& build, const PackageBuild& other) {
  if (auto sign = host_only_counterpart(build, other)) return sign;
  if (!has_more_code(other, build) || !is_other_build_of(build, other)) return std::nullopt;
  return HipOffSign{build.package->name, other.package->name};
}

// What the other packages show of one.
struct SiblingsShow {
  std::optional<HipOffSign> proof;
  std::optional<HipOffSign> hint;  // the names leave open whether it should have GPU code
  bool is_excused = false;
};

SiblingsShow compare_with_siblings(const PackageBuild& build, const std::vector<PackageBuild>& builds) {
  SiblingsShow shown;
  for (const PackageBuild& other : builds) {
    if (other.code == GpuCode::none || &other == &build || !are_of_one_project(build.name, other.name)) continue;
    const bool is_one_release = may_be_one_release(build.name, other.name);
    const bool is_for_rocm = is_named_for_rocm(build.name, other.name);
    const bool may_be_excused = is_one_release && build.code == GpuCode::none && has_more_code(other, build);
    const bool is_meant_without = build.package->is_sdist || is_named_for_no_rocm(build.name, other.name);
    const bool may_be_split_off = build.package->has_binaries && build.name.name == other.name.name && !is_for_rocm;
    if (const auto sign = is_meant_without ? std::nullopt : hip_off_sign(build, other)) {
      // Beside one that is named for ROCm, a plain name is often that of the build for CPUs.
      const bool is_sure = is_one_release && (is_for_rocm || !is_named_for_rocm(other.name, build.name));
      auto& first = is_sure ? shown.proof : shown.hint;
      if (!first) first = sign;
    } else if (is_meant_without || may_be_split_off) {
      shown.is_excused = shown.is_excused || may_be_excused;
    }
  }
  return shown;
}

Finding hip_off_finding(const PackageBuild& build, const HipOffSign& sign, const TargetIds& expected, bool fails) {
  const std::string& name = build.package->name;
  const bool has_other_code = sign.lacking == name && build.code != GpuCode::none;
  const std::string message = sign.lacking + " has no GPU code" + (has_other_code ? " in its own binaries" : "") +
                              ", though " + sign.counterpart + " has some";
  const char* fix =
      "build the package with HIP turned on; if it is meant for CPUs, say so in its name or version, as in 1.0+cpu, "
      "or leave it out with --ignore";
  return about_file((fails ? unmet : warning)(Code::package_host_only, message, fix, {}), name, to_strings(expected),
                    "lacks GPU code that another build has");
}

}  // namespace

PackageReview review_packages(const Inventory& inventory, const TargetIds& expected, bool is_listing) {
  PackageReview review;
  Strings suspects = inventory.host_only_packages;
  const std::vector<PackageBuild> builds = package_builds(inventory);
  for (const PackageBuild& build : builds) {
    const auto [proof, hint, is_excused] = compare_with_siblings(build, builds);
    const std::string& name = build.package->name;
    const bool has_binaries = build.package->has_binaries;
    if (proof) {
      if (!is_listing) review.built_without_hip.push_back(name);
      review.findings.push_back(hip_off_finding(build, *proof, expected, !is_listing));
    } else if (hint && build.code == GpuCode::none) {
      if (has_binaries) add_distinct(suspects, name);
    } else if (hint) {
      if (!expected.empty()) review.findings.push_back(hip_off_finding(build, *hint, expected, false));
    } else if (is_excused && !is_listing) {
      review.excused.push_back(name);
      if (has_binaries && !build.package->is_sdist) add_distinct(suspects, name);
    }
  }
  if (expected.empty()) return review;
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
