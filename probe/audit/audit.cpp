#include "audit/audit.hpp"

#include <algorithm>

#include "audit/coverage.hpp"
#include "audit/kernels.hpp"
#include "audit/scan.hpp"

namespace rocmprobe {
namespace {

void report_unreadable(const AuditedFile& file, Findings& findings) {
  if (file.problems.empty()) return;
  const std::size_t others = file.problems.size() - 1;
  findings.push_back(undecided(
      Code::file_unreadable,
      file.name + " " + file.problems[0].problem + (others > 0 ? ", and " + counted(others, "more problem") : ""),
      file.problems[0].fix));
}

void report_passed_over(const Inventory& inventory, Findings& findings) {
  for (const std::string& link : inventory.broken_links) {
    findings.push_back(
        warning(Code::file_passed_over, link + " is a link that leads nowhere", "restore its target, or remove it"));
  }
  if (inventory.packed_files == 0) return;
  findings.push_back(
      note(Code::file_passed_over,
           "tar files and compressed files are not opened: " + std::to_string(inventory.packed_files) + " here",
           "unpack any that holds GPU code"));
}

void report_empty_arguments(Audit& audit) {
  struct Holdings {
    bool code = false;
    bool host_code = false;
    bool debug = false;
  };
  const Inventory& inventory = audit.inventory;
  std::vector<Holdings> holdings(inventory.arguments.size());
  for (const AuditedFile& file : inventory.files) {
    Holdings& has = holdings[file.argument];
    has.code = has.code || !file.bundles.empty() || !file.problems.empty() || file.kpack_archive;
    has.host_code = has.host_code || (file.is_host && !file.bundles.empty()) || !file.problems.empty();
    has.debug = has.debug || file.is_debug;
  }
  for (std::size_t i = 0; i < holdings.size(); ++i) {
    const auto [has_code, has_host_code, is_debug] = holdings[i];
    const std::string& name = inventory.arguments[i];
    if (!has_code) {
      const auto make = !audit.expectation.targets.empty() ? unmet : audit.kernels ? undecided : note;
      audit.findings.push_back(make(Code::no_gpu_code, name + " holds no GPU code",
                                    is_debug ? "it is a debug file: audit the binary that it was split from"
                                             : "if it is a program, audit the folder of its libraries; else check that "
                                               "it was built with HIP turned on",
                                    {}));
    } else if (audit.kernels && !has_host_code) {
      audit.findings.push_back(undecided(Code::kernels_unreadable,
                                         name + " has no host code to hold its kernels against",
                                         "audit the library that loads them, or leave out --kernels"));
    }
  }
}

std::string rebuild_advice(const Unit& unit, const TargetIds& lacking) {
  Strings archs = targets_in(unit.bundles);
  for (const TargetId& id : lacking) {
    // Plain code for the processor serves it with any setting, and cannot be built beside code that has one.
    const auto same_processor = [&id](const std::string& held) { return split(held, ':')[0] == id.processor; };
    archs.erase(std::remove_if(archs.begin(), archs.end(), same_processor), archs.end());
    archs.push_back(id.processor);
  }
  return "rebuild with GPU_TARGETS='" + join(archs, ";") +
         "' (PYTORCH_ROCM_ARCH for PyTorch), and see that no HIP_ARCHITECTURES property or flag overrides it";
}

std::string gap_in_words(const Unit& unit, const TargetId& target, const Coverage& coverage) {
  const bool only_xnack_differs =
      coverage_of(unit, {target.processor, target.sramecc, Setting::on}).cover == Cover::full;
  if (only_xnack_differs && target.xnack == Setting::any)
    return to_string(target) + " with xnack off, which is the default";
  if (coverage.cover == Cover::none) return to_string(target);
  const std::string& member = unit.bundles[coverage.first_gap].member;
  return to_string(target) + " in " + std::to_string(unit.bundles.size() - coverage.bundles) + " of its " +
         counted(unit.bundles.size(), "bundle") +
         " (first: " + (member.empty() ? "number " + std::to_string(coverage.first_gap + 1) : member) + ")";
}

void report_gaps(const Unit& unit, Audit& audit) {
  TargetIds lacking;
  Strings gaps;
  Strings elsewhere;
  bool is_partial = false;
  for (const TargetId& target : audit.expectation.targets) {
    const Coverage coverage = coverage_of(unit, target);
    if (coverage.cover == Cover::unknown && unit.file != nullptr) elsewhere.push_back(to_string(target));
    if (!is_gap(unit, coverage, audit.allow_partial)) continue;
    lacking.push_back(target);
    gaps.push_back(gap_in_words(unit, target, coverage));
    is_partial = is_partial || coverage.cover == Cover::partial;
    if (!has_target(audit.unserved, target)) audit.unserved.push_back(target);
  }
  if (!elsewhere.empty()) {
    audit.findings.push_back(undecided(
        Code::file_unreadable, unit.name + " may have " + in_words(elsewhere) + " in a kpack archive that ships apart",
        "audit it together with the wheel that holds that archive"));
  }
  if (lacking.empty()) return;
  audit.findings.push_back(unmet(
      Code::arch_missing,
      unit.name + " has no code for " + in_words(gaps, "or") + "; it holds " + in_words(targets_in(unit.bundles)),
      rebuild_advice(unit, lacking) +
          (is_partial ? "; if some sources leave it out on purpose, allow that with --allow-partial (ALLOW_PARTIAL)"
                      : "")));
}

void report_kernels(AuditedFile& file, const Strings& allowed, Findings& findings) {
  auto& missing = file.missing_kernels;
  missing.erase(
      std::remove_if(missing.begin(), missing.end(), [&](auto& kernel) { return is_allowed(kernel.name, allowed); }),
      missing.end());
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
  if (!file.kernels_problem.empty()) {
    findings.push_back(undecided(
        Code::kernels_unreadable, "the kernels of " + file.name + " cannot be checked: " + file.kernels_problem,
        "audit the linked x86-64 binary before it is split or loses its sections, or leave out --kernels"));
  } else if (is_member(targets_in(file.bundles), "amdgcnspirv") && file.is_host) {
    findings.push_back(note(Code::kernels_unchecked, "the SPIR-V in " + file.name + " is not checked for kernels",
                            "nothing: its other code objects are"));
  }
}

}  // namespace

Audit run_audit(Survey& survey, const AuditQuery& query, ScanOptions options) {
  Audit audit;
  audit.allow_partial = query.allow_partial;
  audit.kernels = options.kernels = query.kernels;
  if (query.expect) audit.expectation = parse_expectation(survey, *query.expect, audit.findings);
  audit.inventory = scan_paths(query.paths, options);

  for (const Unit& unit : units_of(audit.inventory)) report_gaps(unit, audit);
  const std::string advice = mask_advice(audit.expectation, audit.unserved);
  for (Finding& finding : audit.findings) {
    if (finding.code == Code::arch_missing && !advice.empty()) finding.fix = advice + ", or " + finding.fix;
  }
  for (AuditedFile& file : audit.inventory.files) {
    if (query.kernels) report_kernels(file, query.allowed_kernels, audit.findings);
    report_unreadable(file, audit.findings);
  }
  report_empty_arguments(audit);
  report_passed_over(audit.inventory, audit.findings);
  return audit;
}

DeviceVerdict verdict_for(const Audit& audit, const Device& device) {
  if (!device.drivable || has_target(audit.unserved, device.id)) return DeviceVerdict::fails;
  DeviceVerdict verdict = DeviceVerdict::runs;
  for (const Finding& finding : audit.findings) {
    if (finding.code == Code::no_gpu_code) return DeviceVerdict::fails;
    if (finding.exit == Exit::cannot_tell) verdict = DeviceVerdict::unknown;
  }
  for (const AuditedFile& file : audit.inventory.files) {
    for (const MissingKernel& kernel : file.missing_kernels) {
      for (const std::string& target : kernel.targets) {
        if (can_load(read_target_id(target).value_or(TargetId{}), device.id)) return DeviceVerdict::fails;
      }
    }
  }
  return verdict;
}

}  // namespace rocmprobe
