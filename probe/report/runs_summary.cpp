#include "report/runs_summary.hpp"

#include <tuple>

#include "host/path.hpp"
#include "report/library_details.hpp"

namespace rocmprobe {
namespace {

constexpr std::size_t most_causes = 5;

// Under an override, that is not the one whose code it gets.
TargetId asked_about(const Device& device) {
  return device.physical_arch.empty() || device.physical_arch == device.id.processor ? device.id
                                                                                     : TargetId{device.physical_arch};
}

std::string for_any_gpu(std::string text, const TargetId& gpu) {
  const std::pair<std::string, const char*> names[] = {{"has no " + gpu.processor, "has no code for them"},
                                                       {" the " + gpu.processor, " them"},
                                                       {" " + to_string(gpu), " them"},
                                                       {" " + gpu.processor, " them"},
                                                       {"kernels for it ", "kernels "}};
  for (const auto& [name, replacement] : names) {
    for (auto at = text.find(name); at != std::string::npos; at = text.find(name, at))
      text.replace(at, name.size(), replacement);
  }
  return text;
}

// The most basic: what cannot be loaded, then a runtime that cannot drive it, then the first library that lacks it.
std::string cause_of(const GpuResult& gpu) {
  const Status status = gpu.runs == Truth::no        ? Status::missing
                        : gpu.runs == Truth::unknown ? Status::unknown
                                                     : Status::warning;
  const auto rank = [](const LibraryResult& library) {
    return library.failure || library.mismatch ? 0 : library.runtime && !library.runtime->drives_gpu ? 1 : 2;
  };
  const LibraryResult* first = nullptr;
  for (const LibraryResult& library : gpu.libraries) {
    if (library.status == status && (first == nullptr || rank(library) < rank(*first))) first = &library;
  }
  const TargetId id = asked_about(gpu.device);
  if (first != nullptr) {
    const std::string name = first->name.size() > 40 ? file_name(first->name) : first->name;
    return for_any_gpu((first->runtime && first->runtime->hip ? "" : name + " ") + detail_of(*first, gpu.device.id),
                       id);
  }
  const Findings& findings = gpu.runs == Truth::yes ? gpu.warnings : gpu.errors;
  return findings.empty() ? "" : for_any_gpu(findings[0].message.rendered(), id);
}

}  // namespace

std::vector<SummaryRow> summary_rows(const RunsResult& result) {
  std::map<std::pair<Truth, bool>, std::vector<SummaryRow>, std::greater<>> by_verdict;
  for (const GpuResult& gpu : result.gpus) {
    std::vector<SummaryRow>& rows = by_verdict[{gpu.runs, !gpu.has_gaps}];
    std::string cause = cause_of(gpu);
    const auto is_it = [&cause](const SummaryRow& row) { return row.cause == cause; };
    if (rows.size() >= most_causes && none_of(rows, is_it)) cause = "for other causes, which --on with one GPU gives";
    find_or_add(rows, is_it, {verdict_in_words(gpu), cause, {}}).gpus.push_back(to_string(asked_about(gpu.device)));
  }
  std::vector<SummaryRow> all;
  for (const auto& entry : by_verdict) append(all, entry.second);
  return all;
}

Findings one_for_all_gpus(const Findings& findings) {
  Findings merged;
  std::vector<Strings> others;
  std::map<std::tuple<Level, Code, std::string>, std::size_t> numbers;
  for (const Finding& finding : findings) {
    const std::size_t at =
        finding.archs.empty()
            ? merged.size()
            : numbers.emplace(std::tuple(finding.level, finding.code, finding.file), merged.size()).first->second;
    if (at == merged.size()) merged.push_back(finding);
    others.resize(merged.size());
    if (exit_status({finding}) == Exit::no) merged[at].exit = Exit::no;
    for (const std::string& arch : finding.archs) {
      if (!is_member(merged[at].archs, arch)) add_distinct(others[at], arch);
    }
  }
  for (std::size_t i = 0; i < merged.size(); ++i) {
    if (others[i].empty()) continue;
    const std::string more = "; likewise for " + in_words(first_few(others[i], 3));
    merged[i].message = merged[i].message + more;
    merged[i].fix = merged[i].fix + "; likewise for the others";
    if (auto& cause = merged[i].cause) cause = *cause + more;
  }
  return merged;
}

Findings one_for_each_fix(const Findings& findings) {
  constexpr std::size_t most_told = 8;
  Findings merged;
  std::vector<Strings> messages;
  std::map<std::tuple<Exit, Level, Code, Message>, std::size_t> numbers;
  for (const Finding& finding : findings) {
    const auto [at, is_new] =
        numbers.emplace(std::tuple(finding.exit, finding.level, finding.code, finding.fix), merged.size());
    if (is_new) merged.push_back(finding);
    messages.resize(merged.size());
    messages[at->second].push_back(finding.message.rendered());
  }
  for (std::size_t i = 0; i < merged.size(); ++i) merged[i].message = join(first_few(messages[i], most_told), "; and ");
  return merged;
}

}  // namespace rocmprobe
