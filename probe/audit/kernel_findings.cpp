#include "audit/kernel_findings.hpp"

#include <algorithm>

#include "core/arch.hpp"
#include "host/demangle.hpp"
#include "host/glob.hpp"

namespace rocmprobe {
namespace {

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

}  // namespace

std::vector<MissingKernel> without_allowed(std::vector<MissingKernel> kernels, const Strings& globs) {
  const auto may_be_missing = [&globs](const MissingKernel& kernel) { return is_allowed(kernel.name, globs); };
  kernels.erase(std::remove_if(kernels.begin(), kernels.end(), may_be_missing), kernels.end());
  return kernels;
}

Findings kernel_findings(const Binary& file) {
  const auto& missing = file.contents.kernels.missing;
  const std::string& problem = file.contents.kernels.problem;
  Findings findings;
  constexpr std::size_t most_shown = 20;
  for (std::size_t i = 0; i < missing.size() && i < most_shown; ++i) {
    const std::size_t unshown = i + 1 == most_shown ? missing.size() - most_shown : 0;
    findings.push_back(
        unmet(Code::kernel_missing,
              file.name + " registers the kernel " + demangled(missing[i].name) + ", which its code for " +
                  in_words(missing[i].targets) + " lacks" +
                  (unshown > 0 ? "; --format json lists " + counted(unshown, "more kernel") : ""),
              "give the kernel one name in every pass, with rocmprobe::DeviceFp8 in place of an alias chosen "
              "by #if; if it is never launched there, pass it to --allow-kernel (ALLOW_KERNELS)"));
  }
  if (!problem.empty()) {
    findings.push_back(
        undecided(Code::kernels_unreadable, "the kernels of " + file.name + " cannot be checked: " + problem,
                  "audit the linked x86-64 binary before it is split or loses its sections, or leave out --kernels"));
  } else if (is_member(targets_in(file.contents.bundles), spirv_target) && file.contents.is_host) {
    findings.push_back(note(Code::kernels_unchecked, "the SPIR-V in " + file.name + " is not checked for kernels",
                            "nothing: its other code objects are"));
  }
  return findings;
}

}  // namespace rocmprobe
