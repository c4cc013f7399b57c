#include "formats/kernels.hpp"

#include <algorithm>

#include "core/arch.hpp"
#include "formats/code_object.hpp"

namespace rocmprobe {
namespace {

bool has_kernel(const CodeObject& object, std::size_t hash) {
  return object.kernels && std::binary_search(object.kernels->begin(), object.kernels->end(), hash);
}

// The bundles that may be the kernel's own. Unpaired, those are all that have it for some GPU, or else all.
std::vector<const Bundle*> candidate_bundles(const Bundles& bundles, const Registration& kernel) {
  const std::size_t hash = kernel_hash(kernel.name);
  std::vector<const Bundle*> all;
  for (const Bundle& bundle : bundles) {
    if (bundle.address == kernel.bundle_address) return {&bundle};
    all.push_back(&bundle);
  }
  std::vector<const Bundle*> holders;
  for (const Bundle* bundle : all) {
    const auto& objects = bundle->objects;
    if (std::any_of(objects.begin(), objects.end(), [hash](auto& object) { return has_kernel(object, hash); }))
      holders.push_back(bundle);
  }
  return holders.empty() ? all : holders;
}

Strings targets_lacking(const std::vector<const Bundle*>& bundles, std::size_t hash) {
  TargetIds lacking;
  for (const Bundle* bundle : bundles) {
    for (const CodeObject& object : bundle->objects) {
      if (object.kernels && !has_kernel(object, hash)) lacking.push_back(object.id);
    }
  }
  Strings targets;
  for (const TargetId& id : lacking) {
    const auto serves = [&](const CodeObject& object) { return object.id == id && has_kernel(object, hash); };
    const auto has_it = [&](const Bundle* bundle) {
      return std::any_of(bundle->objects.begin(), bundle->objects.end(), serves);
    };
    if (std::none_of(bundles.begin(), bundles.end(), has_it)) add_distinct(targets, to_string(id));
  }
  return targets;
}

std::string obstacle_to_checking(const ObjectFile& file, const Contents& contents) {
  if (contents.kpack_reference) return "its GPU code is in kpack archives";
  if (!file.is_x86_64) return "its host code is not x86-64";
  if (file.sections.empty()) return "it has no table of sections";
  for (const Bundle& bundle : contents.bundles) {
    for (const CodeObject& object : bundle.objects) {
      if (!object.kernels && object.id.processor != spirv_target)
        return "its GPU code is not yet linked, or is of version 2";
    }
  }
  return {};
}

// Why finding nothing missing would prove nothing; empty if it would.
std::string why_incomplete(const Registrations& registrations, const Bundles& bundles) {
  bool has_kernels = false;
  bool has_native_code = false;
  for (const Bundle& bundle : bundles) {
    for (const CodeObject& object : bundle.objects) {
      has_native_code = has_native_code || object.kernels;
      has_kernels = has_kernels || (object.kernels && !object.kernels->empty());
    }
  }
  if (registrations.unread > 0)
    return counted(registrations.unread, "registration") + " in its host code could not be read";
  if (registrations.kernels.empty() && has_kernels) return "no registration was found in its host code";
  return has_native_code ? "" : "it holds only SPIR-V";
}

KernelCheck compare_registrations(const Registrations& registrations, const Bundles& bundles) {
  std::map<std::string, Strings> missing;
  for (const Registration& kernel : registrations.kernels) {
    for (const std::string& target : targets_lacking(candidate_bundles(bundles, kernel), kernel_hash(kernel.name))) {
      add_distinct(missing[kernel.name], target);
    }
  }
  KernelCheck check{registrations.kernels.size(), {}, why_incomplete(registrations, bundles)};
  for (const auto& [name, targets] : missing) check.missing.push_back({name, targets});
  return check;
}

}  // namespace

KernelCheck check_kernels(const ObjectFile& file, const Contents& contents, ReadRegistrations read_registrations) {
  if (std::string obstacle = obstacle_to_checking(file, contents); !obstacle.empty()) return {0, {}, obstacle};
  try {
    return compare_registrations(read_registrations(file), contents.bundles);
  } catch (const Unreadable& unreadable) {
    return {0, {}, "its host code " + unreadable.problem};
  }
}

}  // namespace rocmprobe
