#include "formats/host_code/kernels.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "formats/gpu_code/code_object.hpp"

namespace rocmprobe {
namespace {

bool has_kernel(const CodeObject& object, std::size_t hash) {
  return object.kernels && std::binary_search(object.kernels->begin(), object.kernels->end(), hash);
}

// Its targets are those that some of the bundles have, and none has the kernel for.
MissingKernel gaps_in(const std::vector<const Bundle*>& bundles, std::size_t hash) {
  MissingKernel kernel;
  for (const Bundle* bundle : bundles) {
    kernel.is_compressed = bundle->compression > 0;
    for (const CodeObject& object : bundle->objects) {
      TargetIds& ids = has_kernel(object, hash) ? kernel.kept_for : kernel.targets;
      if (object.kernels && !has_target(ids, object.id)) ids.push_back(object.id);
    }
  }
  erase_where(kernel.targets, [&kernel](const TargetId& id) { return has_target(kernel.kept_for, id); });
  return kernel;
}

using BundlesByKernel = std::unordered_map<std::size_t, std::vector<const Bundle*>>;

// Gives each of the kernels the bundles that have it for some GPU.
void add_holders(const Bundles& bundles, BundlesByKernel& kernels) {
  for (const Bundle& bundle : bundles) {
    for (const CodeObject& object : bundle.objects) {
      if (!object.kernels) continue;
      for (const std::size_t hash : *object.kernels) {
        const auto found = kernels.find(hash);
        if (found == kernels.end()) continue;
        if (found->second.empty() || found->second.back() != &bundle) found->second.push_back(&bundle);
      }
    }
  }
}

struct KernelGaps {
  std::map<std::string, MissingKernel> missing;
  std::size_t doubts = 0;  // unpaired kernels that the binary has, though their own bundles may not
};

// Each source file that registers a kernel needs it in its own bundle.
bool may_be_masked(const std::vector<const Bundle*>& holders, std::size_t hash, std::size_t registrations) {
  const auto lacks_it = [hash](const Bundle* bundle) { return !gaps_in({bundle}, hash).targets.empty(); };
  return registrations > holders.size() || any_of(holders, lacks_it);
}

// A kernel is compared with its own bundle. Unpaired, it is compared with those that have it, or else with all.
KernelGaps missing_kernels(const std::vector<Registration>& kernels, const Bundles& bundles) {
  std::map<std::uint64_t, const Bundle*> by_address;
  for (const Bundle& bundle : bundles) by_address.emplace(bundle.address, &bundle);
  std::map<std::string, MissingKernel> missing;
  const auto add = [&missing](const std::string& name, const MissingKernel& more) {
    if (more.targets.empty()) return;
    MissingKernel& kernel =
        missing.emplace(name, MissingKernel{name, {}, more.kept_for, more.is_compressed}).first->second;
    append(kernel.targets, more.targets);
    kernel.targets = in_table_order(std::move(kernel.targets));
    erase_where(kernel.kept_for, [&more](const TargetId& id) { return !has_target(more.kept_for, id); });
  };
  std::set<std::string> unpaired;
  std::unordered_map<std::size_t, std::size_t> registrations;
  BundlesByKernel holders;
  for (const Registration& kernel : kernels) {
    ++registrations[kernel_hash(kernel.name)];
    const auto own = kernel.bundle_address ? by_address.find(*kernel.bundle_address) : by_address.end();
    if (own != by_address.end()) {
      add(kernel.name, gaps_in({own->second}, kernel_hash(kernel.name)));
    } else if (unpaired.insert(kernel.name).second) {
      holders[kernel_hash(kernel.name)];
    }
  }
  if (unpaired.empty()) return {missing};

  add_holders(bundles, holders);
  const TargetIds all = targets_in(bundles);
  std::size_t doubts = 0;
  for (const std::string& name : unpaired) {
    const std::size_t hash = kernel_hash(name);
    add(name, holders[hash].empty() ? MissingKernel{name, all} : gaps_in(holders[hash], hash));
    if (bundles.size() > 1 && missing.count(name) == 0 && may_be_masked(holders[hash], hash, registrations[hash]))
      ++doubts;
  }
  return {missing, doubts};
}

std::optional<Message> obstacle_to_checking(const ObjectFile& file, const Contents& contents) {
  if (contents.kpack_reference) return "its GPU code is in kpack archives";
  if (!file.is_x86_64) return "its host code is not x86-64";
  if (file.sections.empty()) return "it has no table of sections";
  for (const Bundle& bundle : contents.bundles) {
    for (const CodeObject& object : bundle.objects) {
      if (!object.kernels) return "its GPU code is not yet linked, or is of version 2";
    }
  }
  return {};
}

// Why finding nothing missing would prove nothing; empty if it would.
std::optional<Message> why_incomplete(const Registrations& registrations, const Bundles& bundles) {
  bool has_kernels = false;
  for (const Bundle& bundle : bundles) {
    for (const CodeObject& object : bundle.objects) {
      has_kernels = has_kernels || (object.kernels && !object.kernels->empty());
    }
  }
  if (registrations.unread > 0)
    return counted(registrations.unread, "registration") + " in its host code could not be read";
  if (registrations.kernels.empty() && has_kernels) return "no registration was found in its host code";
  return std::nullopt;
}

KernelCheck compare_registrations(const Registrations& registrations, const Bundles& bundles) {
  KernelCheck check{registrations.kernels.size(), {}, why_incomplete(registrations, bundles)};
  const KernelGaps gaps = missing_kernels(registrations.kernels, bundles);
  for (const auto& named : gaps.missing) check.missing.push_back(named.second);
  if (!check.problem && gaps.doubts > 0) {
    check.problem = "some of its bundles lack " + counted(gaps.doubts, "kernel") +
                    " that others have, and its host code does not show which bundles need them";
  }
  return check;
}

}  // namespace

KernelCheck check_kernels(const ObjectFile& file, const Contents& contents,
                          const ReadRegistrations& read_registrations) {
  if (const auto obstacle = obstacle_to_checking(file, contents)) return {0, {}, obstacle};
  try {
    return compare_registrations(read_registrations(file), contents.bundles);
  } catch (const Unreadable& unreadable) {
    return {0, {}, "its host code " + unreadable.problem};
  }
}

}  // namespace rocmprobe
