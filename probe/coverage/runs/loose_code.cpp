#include "coverage/runs/loose_code.hpp"

#include "coverage/verdict.hpp"

namespace rocmprobe {

Findings loose_code_findings(const GpuUsage& usage, const std::vector<Unit>& units, const Question& question) {
  Findings findings;
  if (usage.runtimes.empty()) return findings;
  const bool is_only_code = usage.files.empty() && usage.inventory.kernel_folders.empty();
  for (const TargetId& gpu : question.targets) {
    Strings lacking;
    for (const Unit& unit : units) {
      const Fit fit = fit_of(usage.loose_code, unit, gpu, &question.runtimes);
      if (truth_of(verdict_of(fit, Standard::works).status) != Truth::yes) lacking.push_back(describe(unit));
    }
    const bool has_none = is_only_code && lacking.size() == units.size();
    for (const Binary& file : usage.loose_code.binaries) {
      if (file.contents.bundles.empty() && !file.problems.empty()) lacking.push_back(file.name);
    }
    if (lacking.empty()) continue;
    const std::string cause = "no code for " + gpu.processor + " can be loaded from " + in_words(first_few(lacking, 3));
    const Finding finding =
        has_none ? undecided(Code::loose_code_gap, cause + ", and there is no other GPU code",
                             "if the program loads that code, build it for " + gpu.processor +
                                 "; if it compiles its own, leave the files out with --ignore")
                 : note(Code::loose_code_gap, cause, "nothing, unless a program loads it; then add it to this command");
    findings.push_back(about_file(finding, lacking[0], {to_string(gpu)}));
  }
  return findings;
}

}  // namespace rocmprobe
