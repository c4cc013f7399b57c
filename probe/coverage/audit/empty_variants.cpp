#include "coverage/audit/empty_variants.hpp"

#include "core/arch_names.hpp"
#include "coverage/alternatives.hpp"
#include "coverage/units.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

struct GpuVariant {
  std::string name;
  std::string named_for;
  bool is_empty;
};

// Each list has those whose names differ only by an architecture.
std::map<std::string, std::vector<GpuVariant>> gpu_variants(const Inventory& inventory) {
  std::map<std::string, std::vector<GpuVariant>> variants;
  const auto add_file = [&](const ShippedFile& file, bool is_empty) {
    const ArchInName named = arch_in_library_path(file.path);
    if (named.processor.empty()) return;
    variants[shown_name_in(inventory.roots[file.root], named.pattern)].push_back(
        {file.name, named.processor, is_empty});
  };
  for (const Binary& file : inventory.binaries) {
    if (file.contents.is_host && !file.contents.is_debug) add_file({file.name, file.root, file.paths[0]}, false);
  }
  for (const ShippedFile& file : inventory.host_only_files) add_file(file, true);
  for (const Package& package : inventory.packages) {
    const ArchInName named = find_arch_in_name(package.name);
    if (named.processor.empty()) continue;
    variants[named.pattern].push_back({package.name, named.processor, package.first_binary == package.end_of_binaries});
  }
  return variants;
}

// The expected GPUs for which none is named more closely.
Strings gpus_that_get(const GpuVariant& variant, const std::vector<GpuVariant>& all, const TargetIds& expected) {
  Strings gpus;
  for (const TargetId& gpu : expected) {
    const std::size_t own = closeness(variant.named_for, gpu.processor);
    const auto is_closer = [&](const GpuVariant& other) { return closeness(other.named_for, gpu.processor) > own; };
    if (own > 0 && none_of(all, is_closer)) gpus.push_back(to_string(gpu));
  }
  return gpus;
}

// As libk_rocm64.so beside libk_rocm62.so.
Findings empty_rocm_variants(const Inventory& inventory) {
  Findings findings;
  for (const ShippedFile& file : inventory.host_only_files) {
    if (without_rocm_version(file_name(file.path)) == lower(file_name(file.path))) continue;
    const Binary* full = first_of(inventory.binaries, [&file](const Binary& other) {
      return parent_path(other.name) == parent_path(file.name) && !other.contents.bundles.empty() &&
             without_rocm_version(other.name) == without_rocm_version(file.name);
    });
    if (full == nullptr) continue;
    const std::string cause = "is named for a ROCm, and has no GPU code";
    findings.push_back(
        about_file(unmet(Code::pool_file_incomplete, file.name + " " + cause + ", though " + full->name + " has some",
                         "build it with HIP turned on"),
                   file.name, {}, cause));
  }
  return findings;
}

}  // namespace

Findings empty_variant_findings(const Inventory& inventory, const TargetIds& expected, const Strings& failed_packages) {
  Findings findings = empty_rocm_variants(inventory);
  for (const auto& entry : gpu_variants(inventory)) {
    const std::vector<GpuVariant>& all = entry.second;
    const GpuVariant* full = first_of(all, [](const GpuVariant& variant) { return !variant.is_empty; });
    for (const GpuVariant& variant : all) {
      const auto holds_it = [&](const std::string& package) { return starts_with(variant.name + "!", package + "!"); };
      if (full == nullptr || !variant.is_empty || any_of(failed_packages, holds_it)) continue;
      const Strings gpus = gpus_that_get(variant, all, expected);
      if (gpus.empty()) continue;
      const std::string cause = "is named for " + in_words(gpus) + ", and has no GPU code";
      findings.push_back(about_file(
          unmet(Code::pool_file_incomplete, variant.name + " " + cause + ", though " + full->name + " has some",
                "build it with HIP turned on, for the architecture in its name"),
          variant.name, gpus, cause));
    }
  }
  return findings;
}

}  // namespace rocmprobe
