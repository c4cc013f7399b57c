#include "commands/libs.hpp"

#include <map>

#include "commands/policy.hpp"
#include "core/arch.hpp"
#include "coverage/libs/library_service.hpp"

namespace rocmprobe {
namespace {

// No warning, since every install has GPUs that its rocBLAS lacks, and the user has asked about none of them.
Finding spared_library_note(const InstalledLibrary& library, const std::string& spared, const Strings& archs) {
  return about_file(note(Code::library_lacks_gpu,
                         describe(library) + " serves " + in_words(archs) + " only in part: its calls that use " +
                             spared + " fail there",
                         "for such a GPU, install a " + spared + " that has it"),
                    library.library, archs);
}

bool is_driven(const LibraryCode& code, const std::string& processor) {
  return none_of(code.usage.runtimes, [&processor](const UsedRuntime& used) {
    return used.runtime.hip && why_not_drivable(processor, Component::hip, *used.runtime.hip);
  });
}

LibraryReport report_on(const LibraryCode& code, Findings& gaps) {
  LibraryReport report{code.library.name, code.library, Served::every_gpu};
  if (serves_every_gpu(code)) return report;
  report.served = Served::listed;
  report.error = code.unread;
  std::map<std::string, Strings> without;  // by the library that lacks them
  for (const std::string& processor : processors_to_try(code)) {
    const Service service = service_of(code, {processor});
    const bool is_spared = service.status == Status::warning && !service.spared.empty();
    // It has no code for that GPU, and compiles only for those that its HIP drives.
    if (is_spared && !is_driven(code, processor)) continue;
    if (truth_of(service.status) == Truth::yes) report.archs.push_back(processor);
    if (is_spared) {
      without[service.spared].push_back(processor);
    } else if (service.status == Status::warning) {
      gaps.push_back(warning(Code::library_lacks_gpu, service.reason, service.fix, service.from));
    }
    if (service.status == Status::unknown && !report.error)
      report.error = undecided(Code::file_unreadable, service.reason, service.fix, service.from);
  }
  if (report.error) return {report.name, report.installed, Served::unknown, {}, report.error};
  for (const auto& [spared, archs] : without) gaps.push_back(spared_library_note(code.library, spared, archs));
  return report;
}

// The runtime's own parts are not among them.
bool is_rocm_library(InstalledFiles& files, const InstalledLibrary& library, Findings& doubts) {
  const std::string& name = library.name;
  if (library.row != nullptr) return library.row->name == name;
  if (is_member({"hip", "hip-lang", "amdhip64", "rocm-core"}, name) || starts_with(name, "hiprtc")) return false;
  const bool is_named_so = starts_with(name, "roc") || starts_with(name, "hip");
  if (library.library.empty()) return is_named_so && library.is_only_headers && !library.include_dir.empty();
  const auto file = ends_with(library.library, ".a") ? std::nullopt : files.at(library.library).or_absent();
  if (const auto& problem = file ? (*file)->problem : std::nullopt) {
    doubts.push_back(warning(Code::place_unreadable,
                             library.library + " may be one of ROCm's libraries, but " + problem->problem,
                             problem->fix));
  }
  return file && uses_hip(**file) && library_of_file(library.library) == nullptr;
}

}  // namespace

LibsResult describe_libraries(const Survey& survey, const Strings& names) {
  LibrarySearch search(survey.machine(), survey.install());
  InstalledFiles files(survey.machine());
  const Strings folders = search.folders();
  LibsResult result;
  for (const std::string& name : names.empty() ? search.candidates() : names) {
    const auto library = search.find(name);
    if (!library && !names.empty())
      result.libraries.push_back({name, {}, Served::unknown, {}, search.absence_of(name)});
    if (library && (!names.empty() || is_rocm_library(files, *library, result.findings)))
      result.libraries.push_back(report_on(read_library_code(files, *library, folders), result.gaps));
  }
  append(result.findings, search.warnings());
  for (const Finding& fault : fault_warnings(files.faults())) add_once(result.findings, fault);
  return result;
}

LibsResult run_libs(const Options& options, const Strings& names) {
  const Strings wanted = names.empty() ? names : library_names({"the list of libraries", join(names, ",")});
  const Survey survey(options, scope::install);
  LibsResult result = describe_libraries(survey, wanted);
  for (const LibraryReport& library : result.libraries) {
    if (library.error) add_once(result.findings, *library.error);
  }
  append(result.findings, result.gaps);
  if (survey.install().root.empty()) add_once(result.findings, version_unknown(survey.install(), Component::hip));
  result.findings = conclude(options, policy::verdict, survey.findings(), result.findings);
  return result;
}

}  // namespace rocmprobe
