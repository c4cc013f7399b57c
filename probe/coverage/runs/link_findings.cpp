#include "coverage/runs/link_findings.hpp"

#include <algorithm>

#include "artifacts/file_names.hpp"
#include "core/limits.hpp"
#include "host/files.hpp"

namespace rocmprobe {
namespace {

struct BrokenLink {
  const LoadedFile* user;
  const Dependency* need;
};

// One for each library: the first file that misses it.
std::vector<BrokenLink> broken_links(const Process& process, const Strings& ignored, bool are_versions) {
  std::vector<BrokenLink> links;
  std::set<std::string> seen;
  for (const LoadedFile& loaded : process.files) {
    for (const Dependency& need : loaded.needs) {
      const bool is_of_kind = are_versions ? !need.missing_versions.empty() : !need.file;
      if (is_of_kind && !loaded.is_ignored && !is_ignored(ignored, "", need.name) && seen.insert(need.name).second)
        links.push_back({&loaded, &need});
    }
  }
  // Those that bear on the GPU come first.
  std::stable_partition(links.begin(), links.end(), [](const BrokenLink& link) { return uses_hip(*link.user->file); });
  return links;
}

Message near_miss_in_words(const NearMiss& miss) {
  if (miss.fault) return miss.path + " " + problem_of(*miss.fault, miss.path);
  return miss.path + (miss.kind == NearMiss::not_in_cache ? " is not in /etc/ld.so.cache, until ldconfig is run"
                                                          : " is for another kind of machine");
}

Message link_in_words(const Process& process, const BrokenLink& link) {
  const Dependency& need = *link.need;
  if (need.file) {
    return link.user->name + " needs " + in_words(need.missing_versions) + " of " + need.name + ", which " +
           process.files[*need.file].name + " does not define";
  }
  return link.user->name + " needs " + need.name + ", which the loader does not find" +
         (need.near_miss ? ": " + near_miss_in_words(*need.near_miss) : "");
}

// The first of ROCm's libraries that it misses, itself or through what it needs.
std::optional<BrokenLink> broken_rocm_link(const Process& process, std::size_t start, const Strings& ignored) {
  std::vector<std::size_t> reached{start};
  std::set<std::size_t> seen{start};
  for (std::size_t i = 0; i < reached.size(); ++i) {
    const LoadedFile& user = process.files[reached[i]];
    for (const Dependency& need : user.needs) {
      if (is_broken(need) && is_of_rocm(need.name) && !is_ignored(ignored, "", need.name))
        return BrokenLink{&user, &need};
      if (need.file && seen.insert(*need.file).second) reached.push_back(*need.file);
    }
  }
  return std::nullopt;
}

// Some of a folder's files may be for another ROCm, but not all that have GPU code of their own.
void add_stranded_code(const Process& process, const Strings& ignored, Findings& findings) {
  std::optional<BrokenLink> first;
  for (std::size_t i = 0; i < process.files.size(); ++i) {
    const LoadedFile& loaded = process.files[i];
    const InstalledFile& file = *loaded.file;
    if (loaded.is_ignored || !file.dynamic.is_loadable || !concerns_gpu_code(file.contents) ||
        is_of_rocm(loader_name(file)))
      continue;
    const auto link = broken_rocm_link(process, i, ignored);
    if (!link) return;
    if (!first) first = link;
  }
  if (!first) return;
  findings.push_back(about_file(undecided(first->need->file ? Code::symbol_version_missing : Code::library_missing,
                                          "no file with GPU code of its own in " + process.name +
                                              " can be loaded: " + link_in_words(process, *first),
                                          "install the ROCm that they were built for; if the program finds it by "
                                          "itself, add its folder as a further PATH or to LD_LIBRARY_PATH"),
                                first->need->name));
}

void add_link_findings(const Process& process, const Strings& ignored, bool are_versions, Findings& findings) {
  const std::vector<BrokenLink> links = broken_links(process, ignored, are_versions);
  const Code code = are_versions ? Code::symbol_version_missing : Code::library_missing;
  const std::string fix = are_versions
                              ? "put a newer one first on LD_LIBRARY_PATH, or rebuild with the one that is here"
                              : "install it, or add its folder to LD_LIBRARY_PATH";
  if (!process.is_folder) {
    for (const BrokenLink& link : links)
      add_once(findings, about_file(unmet(code, link_in_words(process, link), fix), link.need->name));
  } else if (!links.empty()) {
    // An environment has many files that are never loaded.
    Strings others;
    for (std::size_t i = 1; i < links.size(); ++i) others.push_back(links[i].need->name);
    const std::string more = others.empty() ? ""
                                            : (are_versions ? "; too old are also " : "; missing are also ") +
                                                  in_words(first_few(others, 8));
    findings.push_back(about_file(warning(code, link_in_words(process, links[0]) + more,
                                          "nothing, unless the program loads that file; then " + fix),
                                  links[0].need->name));
  }
}

// A folder's files are loaded by the named programs, if there are any.
void add_mixed_runtimes(const Processes& processes, const Process& process, const GpuUsage& usage, Findings& findings) {
  Strings met;
  for (const Process& other : processes.all) {
    if (&other != &process && (!process.is_folder || other.is_folder)) continue;
    for (const std::size_t number : runtimes_in(other)) {
      for (const auto& [loaded, runtime] : usage.runtimes) {
        if (loaded && loaded->file == other.files[number].file)
          add_distinct(met, loaded->name + (runtime.hip ? " (" + describe(Component::hip, *runtime.hip, 2) + ")" : ""));
      }
    }
  }
  if (met.size() < 2) return;
  findings.push_back(about_file(
      warning(Code::runtimes_mixed,
              std::to_string(met.size()) + " HIP runtimes meet in " + process.name + ": " + in_words(met),
              "build everything for one ROCm: a program that loads two runtimes often crashes, or finds no GPU"),
      process.name));
}

// A script may stand beside the environment that runs it.
void add_unloadable(const Machine& machine, const Process& process, Findings& findings) {
  const InstalledFile& file = *process.files[0].file;
  if (file.dynamic.is_loadable || file.problem || concerns_gpu_code(file.contents)) return;
  if (starts_with(read_file(machine, file.location, limits::small_file_bytes).or_absent().value_or(""), "#!")) return;
  findings.push_back(about_file(
      undecided(
          Code::file_unreadable, process.name + " is no 64-bit Linux program or shared library",
          "install or unpack it, and give that folder; `rocmprobe audit` reads packages, objects and Windows files"),
      process.name));
}

}  // namespace

Findings link_findings(const Machine& machine, const Processes& processes, const GpuUsage& usage,
                       const Strings& ignored) {
  Findings findings;
  for (const Process& process : processes.all) {
    for (const bool are_versions : {false, true}) add_link_findings(process, ignored, are_versions, findings);
    add_mixed_runtimes(processes, process, usage, findings);
    if (process.is_folder) {
      add_stranded_code(process, ignored, findings);
    } else {
      add_unloadable(machine, process, findings);
    }
    if (process.missing_interpreter.empty()) continue;
    // A sysroot may be only a part of a system.
    findings.push_back(
        about_file((machine.sysroot.empty() ? unmet : warning)(
                       Code::library_missing,
                       process.name + " is started by " + process.missing_interpreter + ", which is not there",
                       "use a build for this system's C library", {}),
                   process.missing_interpreter));
  }
  return findings;
}

}  // namespace rocmprobe
