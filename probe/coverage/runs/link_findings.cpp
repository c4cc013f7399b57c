#include "coverage/runs/link_findings.hpp"

#include <tuple>

#include "artifacts/kernel_folder.hpp"
#include "coverage/runs/failure_findings.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

// The starting points that one cause stops.
struct SharedFailure {
  const StartingPoint* first;
  const LoadFailure* failure;
  Strings names;
};

std::vector<SharedFailure> shared_failures(const std::vector<StartingPoint>& starts) {
  std::vector<SharedFailure> shared;
  std::map<std::tuple<LoadFailure::Kind, std::string, std::string>, std::size_t> numbers;
  for (const StartingPoint& start : starts) {
    for (const LoadFailure& failure : start.failures) {
      const std::vector<LoadedFile>& files = start.process.files;
      const std::string& subject = !failure.symbols.empty()   ? failure.symbols[0].name
                                   : is_about_a_need(failure) ? failure.need.name
                                                              : files[failure.file].file->location;
      const std::string lacking = failure.need.file ? files[*failure.need.file].file->location : "";
      const auto [at, is_new] = numbers.emplace(std::tuple(failure.kind, subject, lacking), shared.size());
      if (is_new) shared.push_back({&start, &failure, {}});
      Strings& names = shared[at->second].names;
      if (names.empty() || names.back() != start.name) names.push_back(start.name);
    }
  }
  return shared;
}

Finding as_spare(Finding finding) {
  finding.fix = "nothing, unless the program uses this file or package; then " + finding.fix;
  return at_level(std::move(finding), Level::warning);
}

void add_failures(LoadTools& tools, const StartingPoints& starts, bool are_spares, Findings& findings) {
  const std::vector<StartingPoint>& judged = are_spares ? starts.spares : starts.all;
  for (const StartingPoint& start : judged) {
    if (!start.mismatch) continue;
    const Finding finding = mismatch_finding(start.name, *start.mismatch);
    findings.push_back(are_spares ? as_spare(finding) : finding);
  }
  for (const auto& [first, failure, names] : shared_failures(judged)) {
    Finding finding = failure_finding(tools, starts, *first, *failure);
    const bool names_them = names.size() > 1 || names[0] != first->process.files[failure->file].name;
    if (names_them && !are_spares && stops_loading(*failure))
      finding.message = in_words(first_few(names, 4)) + " cannot be loaded: " + finding.message;
    findings.push_back(are_spares ? as_spare(finding) : finding);
  }
}

Findings mixed_runtimes(const StartingPoints& starts, const GpuUsage& usage) {
  Findings findings;
  std::set<std::vector<std::size_t>> seen;
  for (std::size_t i = 0; i < starts.all.size(); ++i) {
    const std::vector<std::size_t>& numbers = usage.starts[i].runtimes;
    if (numbers.size() < 2 || !seen.insert(numbers).second) continue;
    Strings met;
    for (const std::size_t number : numbers) {
      const auto& [loaded, runtime] = usage.runtimes[number];
      met.push_back(loaded.value().name + (runtime.hip ? " (" + describe(Component::hip, *runtime.hip, 2) + ")" : ""));
    }
    const std::string& name = starts.all[i].name;
    findings.push_back(about_file(
        warning(Code::runtimes_mixed,
                std::to_string(met.size()) + " HIP runtimes meet in " + name + ": " + in_words(met),
                "build everything for one ROCm: a program that loads two runtimes often crashes, or finds no GPU"),
        name));
  }
  return findings;
}

// HIP's install is its folder, those beside it, and those of its own search path, by which Spack and Nix find the rest.
bool is_of_its_install(LoadTools& tools, const Process& process, const LoadedFile& hip, const LoadedFile& part) {
  const Dynamic& dynamic = hip.file->dynamic;
  Strings folders =
      expand_folders(dynamic.runpath.value_or(dynamic.rpath.value_or("")), origin_of(hip), *process.system);
  for (const std::string& own : {origin_of(hip), parent_path(hip.file->location)})
    append(folders, {own, join_path(own, "../lib"), join_path(own, "../lib64")});
  const Strings& system = process.system->defaults;
  if (is_member(system, origin_of(hip))) append(folders, system);
  return any_of(folders, [&](const std::string& folder) {
    const auto& found = tools.files.at(join_path(folder, file_name(part.path))).or_absent();
    return found && (*found)->identity == part.file->identity;
  });
}

Findings foreign_parts(LoadTools& tools, const StartingPoints& starts) {
  Findings findings;
  std::set<std::pair<const InstalledFile*, const InstalledFile*>> seen;
  for (const StartingPoint& start : starts.all) {
    const Process& process = start.process;
    for (const std::size_t runtime : runtimes_in(process)) {
      const LoadedFile& hip = process.files[runtime];
      for (const Dependency& need : hip.needs) {
        if (!need.file || !is_beneath_hip(need.name)) continue;
        const LoadedFile& part = process.files[*need.file];
        if (part.is_ignored || !seen.emplace(hip.file.get(), part.file.get()).second) continue;
        if (is_of_its_install(tools, process, hip, part)) continue;
        findings.push_back(about_file(
            warning(Code::runtimes_mixed, hip.name + " gets " + part.name + ", which is from another install",
                    "let it find its own " + need.name + " first: with an older one, HIP loads less, or finds no GPU"),
            part.name));
      }
    }
  }
  return findings;
}

void add_unloadable(const StartingPoint& start, Findings& findings) {
  if (start.kind != StartingPoint::named) return;
  const InstalledFile& file = *first_of(start.process.files, [](const LoadedFile& one) { return one.is_start; })->file;
  if (file.dynamic.is_loadable || file.problem || concerns_gpu_code(file.contents)) return;
  findings.push_back(
      about_file(undecided(Code::file_unreadable, start.name + " is not a 64-bit program or shared library",
                           "install or unpack it, and give that folder; `rocmprobe audit` reads packages and objects"),
                 start.name));
}

}  // namespace

Findings link_findings(LoadTools& tools, const StartingPoints& starts, const GpuUsage& usage) {
  Findings findings;
  for (const bool are_spares : {false, true}) add_failures(tools, starts, are_spares, findings);
  append(findings, mixed_runtimes(starts, usage));
  append(findings, foreign_parts(tools, starts));
  for (const StartingPoint& start : starts.all) add_unloadable(start, findings);
  // A script may stand beside the environment that runs it.
  for (const std::string& script : starts.scripts) {
    findings.push_back(
        about_file(note(Code::file_passed_over, script + " is a script, and what it starts is not followed",
                        "name the program that it starts, with the variables that it sets"),
                   script));
  }
  for (const std::string& file : starts.for_other_system) {
    findings.push_back(about_file(note(Code::file_passed_over, file + " is for another system than the files around it",
                                       "to ask about it, name it or its own folder"),
                                  file, {}, "is for another system than the files around it"));
  }
  for (const std::string& link : starts.dead_links) {
    const auto [problem, fix] = link_to_nowhere();
    findings.push_back(about_file(warning(Code::file_passed_over, link + " " + problem, fix), link, {}, problem));
  }
  return findings;
}

}  // namespace rocmprobe
