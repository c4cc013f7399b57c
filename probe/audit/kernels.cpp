#include "audit/kernels.hpp"

#include <algorithm>

#include "audit/code_object.hpp"
#include "audit/registrations.hpp"
#include "core/arch.hpp"
#include "host/glob.hpp"

namespace rocmprobe {
namespace {

bool has_kernel(const CodeObject& object, std::size_t hash) {
  return object.kernels && std::binary_search(object.kernels->begin(), object.kernels->end(), hash);
}

// The bundles that may be the kernel's own. Unpaired, those are all that have it for some GPU, or else all.
std::vector<const Bundle*> candidate_bundles(const std::vector<Bundle>& bundles, const Registration& kernel) {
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

std::string obstacle_to_checking(const Elf& elf, const AuditedFile& file) {
  constexpr std::uint64_t machine_x86_64 = 62;
  if (file.kpack_reference) return "its GPU code is in kpack archives";
  if (elf.machine != machine_x86_64) return "its host code is not x86-64";
  if (elf.sections.empty()) return "it has no table of sections";
  for (const Bundle& bundle : file.bundles) {
    for (const CodeObject& object : bundle.objects) {
      if (!object.kernels && object.id.processor != spirv_target)
        return "its GPU code is not yet linked, or is of version 2";
    }
  }
  return {};
}

void compare_registrations(const Registrations& registrations, AuditedFile& file) {
  std::map<std::string, Strings> missing;
  for (const Registration& kernel : registrations.kernels) {
    for (const std::string& target :
         targets_lacking(candidate_bundles(file.bundles, kernel), kernel_hash(kernel.name))) {
      add_distinct(missing[kernel.name], target);
    }
  }
  for (const auto& [name, targets] : missing) file.missing_kernels.push_back({name, targets});
  file.kernels_checked = registrations.kernels.size();

  bool has_kernels = false;
  bool has_native_code = false;
  for (const Bundle& bundle : file.bundles) {
    for (const CodeObject& object : bundle.objects) {
      has_native_code = has_native_code || object.kernels;
      has_kernels = has_kernels || (object.kernels && !object.kernels->empty());
    }
  }
  if (!has_native_code) file.kernels_problem = "it holds only SPIR-V";
  if (registrations.kernels.empty() && has_kernels) file.kernels_problem = "no registration was found in its host code";
  if (registrations.unread > 0)
    file.kernels_problem = counted(registrations.unread, "registration") + " in its host code could not be read";
}

}  // namespace

void check_kernels(const Elf& elf, AuditedFile& file) {
  file.kernels_problem = obstacle_to_checking(elf, file);
  try {
    if (file.kernels_problem.empty()) compare_registrations(read_registrations(elf), file);
  } catch (const Unreadable& unreadable) {
    file.kernels_problem = "its host code " + unreadable.problem;
  }
  for (Bundle& bundle : file.bundles) {
    for (CodeObject& object : bundle.objects) object.kernels.reset();
  }
}

bool is_allowed(const std::string& name, const Strings& globs) {
  const std::string whole = demangled(name);
  std::string_view call = whole;
  consume(call, "void ");
  consume(call, "(anonymous namespace)::");
  const Strings forms{name, whole, std::string(call), std::string(call.substr(0, call.find('('))),
                      std::string(call.substr(0, call.find_first_of("<(")))};
  for (const std::string& glob : globs) {
    for (const std::string& form : forms) {
      if (matches_glob(form, glob)) return true;
    }
  }
  return false;
}

}  // namespace rocmprobe
