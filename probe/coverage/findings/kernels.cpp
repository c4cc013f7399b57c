#include "coverage/findings/kernels.hpp"

#include <set>

#include "artifacts/file_names.hpp"
#include "core/library_table.hpp"
#include "host/demangle.hpp"
#include "host/glob.hpp"

namespace rocmprobe {
namespace {

// -fgpu-rdc makes the name of a file's own kernel unique, with an ending such as .intern.3f2a91bc.
std::string without_unique_ending(const std::string& name) { return name.substr(0, name.find('.')); }

bool is_allowed(const std::string& name, const Strings& globs) {
  constexpr std::string_view unnamed = "(anonymous namespace)::";
  const std::string whole = demangled(without_unique_ending(name));
  std::string named = whole;
  while (contains(named, unnamed)) named.erase(named.find(unnamed), unnamed.size());
  std::string_view call = named;
  consume(call, "void ");
  const Strings forms{name,
                      without_unique_ending(name),
                      demangled(name),
                      whole,
                      std::string(call),
                      std::string(call.substr(0, call.find('('))),
                      std::string(call.substr(0, call.find_first_of("<(")))};
  for (const std::string& glob : globs) {
    for (const std::string& form : forms) {
      if (matches_glob(form, glob)) return true;
    }
  }
  return false;
}

// "ns::scale" for "void ns::scale<float>(float*)": what the instances of one template share.
std::string template_name(const std::string& whole) {
  std::string outside;
  int depth = 0;
  for (const char c : whole) {
    depth += c == '<' || c == '(' ? 1 : 0;
    if (depth == 0) outside += c;
    depth -= (c == '>' || c == ')') && depth > 0 ? 1 : 0;
  }
  std::string_view name = outside;
  consume(name, "void ");
  consume(name, "::");
  return std::string(name);
}

// The instances of one template that the same targets lack.
struct KernelGap {
  std::string name;
  Strings targets;
  Strings instances;
};

std::vector<KernelGap> kernel_gaps(const std::vector<MissingKernel>& missing, const TargetIds* gpus,
                                   const Runtime& runtime) {
  std::vector<KernelGap> gaps;
  std::map<std::pair<std::string, Strings>, std::size_t> numbers;
  std::set<std::pair<std::string, Strings>> seen;  // members of a static library may repeat a kernel
  for (const MissingKernel& kernel : missing) {
    const auto lacks_it = [&](const TargetId& gpu) { return lacks_kernel(kernel, gpu, runtime); };
    if (gpus != nullptr && none_of(*gpus, lacks_it)) continue;
    const Strings targets = to_strings(kernel.targets);
    if (!seen.emplace(kernel.name, targets).second) continue;
    const std::string whole = demangled(without_unique_ending(kernel.name));
    const auto [at, is_new] = numbers.emplace(std::pair(template_name(whole), targets), gaps.size());
    if (is_new) gaps.push_back({at->first.first, targets, {}});
    gaps[at->second].instances.push_back(whole);
  }
  return gaps;
}

// Advice on its source is of use only to whoever builds it.
std::string kernel_fix(const Binary& file) {
  const bool is_ready_made = library_of_file(file.name) != nullptr || starts_with(file.location, "/usr/lib") ||
                             !python_package_holding(file.location).empty();
  return std::string(is_ready_made ? "install another build, and tell whoever made this one"
                                   : "change the source so that the kernel has one name on the host and on every GPU, "
                                     "as with rocmprobe::DeviceFp8 in place of a type that #if chooses") +
         "; if it is never launched there, pass it to --allow-kernel (ALLOW_KERNELS)";
}

}  // namespace

void allow_kernels(Binaries& binaries, const Strings& globs) {
  const auto may_be_missing = [&globs](const MissingKernel& kernel) { return is_allowed(kernel.name, globs); };
  for (Binary& file : binaries) {
    std::vector<MissingKernel>& kernels = file.contents.kernels.missing;
    erase_where(kernels, may_be_missing);
  }
}

Findings kernel_findings(const Binary& file, const TargetIds* gpus, const Runtime& runtime) {
  const std::vector<KernelGap> gaps = kernel_gaps(file.contents.kernels.missing, gpus, runtime);
  Findings findings;
  constexpr std::size_t most_shown = 20;
  for (std::size_t i = 0; i < gaps.size() && i < most_shown; ++i) {
    const auto& [name, targets, instances] = gaps[i];
    const std::size_t unshown = i + 1 == most_shown ? gaps.size() - most_shown : 0;
    const std::string kernels = instances.size() == 1 ? "the kernel " + instances[0]
                                                      : counted(instances.size(), "instance") + " of the kernel " +
                                                            name + ", such as " + instances[0];
    const std::string lacks = ", which its code for " + in_words(targets) + " lacks";
    findings.push_back(
        about_file(unmet(Code::kernel_missing,
                         file.name + " registers " + kernels + lacks +
                             (unshown > 0 ? "; --format json lists " + counted(unshown, "more kernel") : ""),
                         kernel_fix(file)),
                   file.name, targets, "registers the kernel " + name + lacks));
  }
  if (const auto& problem = file.contents.kernels.problem) {
    findings.push_back(about_file(
        undecided(Code::kernels_unreadable, "the kernels of " + file.name + " cannot be checked: " + *problem,
                  "audit the linked x86-64 binary before it is split or loses its sections, or leave out --kernels"),
        file.name, {}, "has kernels that cannot be checked: " + *problem));
  }
  return findings;
}

}  // namespace rocmprobe
