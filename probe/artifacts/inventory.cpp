#include "artifacts/inventory.hpp"

#include <algorithm>

#include "artifacts/kpack_links.hpp"

namespace rocmprobe {
namespace {

bool is_part_of_library(const Binary& member) {
  return (member.contents.is_host && !member.contents.kpack_reference) || !member.problems.empty();
}

void merge_member(const std::string& name, const Binary& member, Binary& library) {
  for (const Bundle& bundle : member.contents.bundles) library.contents.bundles.emplace_back(bundle).member = name;
  for (const Unreadable& problem : member.problems) {
    library.problems.push_back({"has a member, " + printable(name) + ", that " + problem.problem, problem.fix});
  }
  const KernelCheck& own = member.contents.kernels;
  KernelCheck& all = library.contents.kernels;
  all.checked += own.checked;
  all.missing.insert(all.missing.end(), own.missing.begin(), own.missing.end());
  if (!own.problem.empty()) all.problem = own.problem + " (" + printable(name) + ")";
}

// A container comes after its members.
void add_binaries(const Artifact& artifact, std::size_t root, Binaries& binaries) {
  Binary binary{artifact.name, artifact.member.location, root, artifact.contents, {}, {}};
  const bool is_library = has_role(artifact, Role::static_library);
  binary.contents.is_host = binary.contents.is_host || is_library;
  for (const Artifact& member : artifact.members) {
    Binaries inner;
    add_binaries(member, root, inner);
    for (Binary& found : inner) {
      if (is_library && is_part_of_library(found)) {
        merge_member(member.member.name, found, binary);
      } else {
        binaries.push_back(std::move(found));
      }
    }
  }
  if (artifact.member.problem) binary.problems.push_back(*artifact.member.problem);
  if (concerns_gpu_code(binary.contents) || !binary.problems.empty()) binaries.push_back(std::move(binary));
}

void count_files(const Artifact& artifact, Inventory& inventory) {
  if (artifact.format != nullptr) ++inventory.files_seen;
  if (has_role(artifact, Role::unsupported_archive)) ++inventory.unsupported_archives;
  if (artifact.member.kind == MemberKind::broken_link && has_binary_name(artifact.name))
    inventory.broken_links.push_back(artifact.name);
  if (has_role(artifact, Role::static_library)) return;  // it is one file
  inventory.files_seen += artifact.other_files;
  for (const Artifact& member : artifact.members) count_files(member, inventory);
}

}  // namespace

Inventory take_inventory(const Tree& tree) {
  Inventory inventory;
  for (std::size_t root = 0; root < tree.size(); ++root) {
    const Artifact& artifact = tree[root].artifact;
    inventory.paths.push_back(artifact.name);
    // In a folder such an archive may be anything. One that the user named was meant to be read.
    if (has_role(artifact, Role::unsupported_archive)) {
      inventory.binaries.push_back(
          {artifact.name, artifact.member.location, root, {}, {unsupported_archive_problem()}, {}});
      continue;
    }
    add_binaries(artifact, root, inventory.binaries);
    count_files(artifact, inventory);
  }
  for (std::size_t root = 0; root < tree.size(); ++root) {
    for (const Artifact& file : tree[root].referenced) add_binaries(file, root, inventory.binaries);
  }
  inventory.binaries = link_kpack_archives(std::move(inventory.binaries));
  return inventory;
}

Totals totals_of(const Inventory& inventory) {
  Totals totals;
  for (const Binary& binary : inventory.binaries) {
    const Bundles& bundles = binary.contents.bundles;
    for (const std::string& target : targets_in(bundles)) add_distinct(totals.archs, target);
    for (const Bundle& bundle : bundles) totals.code_objects += bundle.objects.size();
    totals.bundles += bundles.size();
    totals.files += bundles.empty() ? 0U : 1U;
    totals.kernels += binary.contents.kernels.checked;
  }
  std::sort(totals.archs.begin(), totals.archs.end(), natural_less);
  return totals;
}

}  // namespace rocmprobe
