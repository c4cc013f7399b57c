#include "report/markdown.hpp"

#include "report/audit_groups.hpp"
#include "report/runs_summary.hpp"
#include "report/runs_text.hpp"

namespace rocmprobe {
namespace {

constexpr std::size_t most_files_in_a_row = 25;

std::string markdown_title(const std::string& command, const Findings& findings) {
  const Exit exit = exit_status(findings);
  return "### rocmprobe " + command + ": " +
         (exit == Exit::yes           ? "passed"
          : exit == Exit::cannot_tell ? "cannot tell"
                                      : "failed") +
         "\n\n";
}

// The first row is the heading.
std::string markdown_table(const std::vector<Strings>& rows) {
  if (rows.size() < 2) return {};
  std::string text;
  for (std::size_t i = 0; i < rows.size() && i <= most_markdown_rows; ++i) {
    Strings cells;
    for (const std::string& cell : rows[i]) cells.push_back(markdown_text(cell));
    text += "| " + join(cells, " | ") + " |\n";
    if (i == 0) text += "|" + join(Strings(cells.size(), "---"), "|") + "|\n";
  }
  return text + "\n" + more_in_json(rows.size() - 1, "more row");
}

std::vector<Strings> group_rows(const Audit& audit) {
  std::vector<Strings> rows{{"Result", "Files", "Holds"}};
  for (const FileGroup& group : file_groups(audit)) {
    rows.push_back({status_name(group.status) + (group.gaps.empty() ? "" : " " + join(group.gaps, ", ")),
                    in_words(first_few(group.files, most_files_in_a_row)), join(group.held, ", ")});
  }
  return rows;
}

}  // namespace

std::string render_audit_markdown(const Audit& audit, const Findings& findings, bool with_sizes) {
  const Totals totals = totals_of(audit.inventory);
  std::vector<Strings> devices{{"GPU", "Target", "Result"}};
  for (const auto& [numbers, target, verdict] : device_rows(audit))
    devices.push_back({numbers, target, verdict_name(verdict)});
  const auto is_listed = [](const FileGroup& group) { return group.status == GroupStatus::listed; };
  const bool is_only_listing = exit_status(findings) == Exit::yes && all_of(file_groups(audit), is_listed);
  return (is_only_listing ? "### rocmprobe audit: only a list, since nothing was expected\n\n"
                          : markdown_title("audit", findings)) +
         markdown_table(group_rows(audit)) + markdown_table(devices) + markdown_findings(findings) +
         (with_sizes && !totals.sizes.empty() ? markdown_table(size_rows(totals.sizes)) : "") +
         audit_summary(audit, totals) + "\n\n";
}

std::string render_runs_markdown(const RunsResult& result, const Findings& findings) {
  std::string text = markdown_title("runs", findings);
  if (result.is_summary) {
    std::vector<Strings> rows{{"Result", "GPUs", "Cause"}};
    for (const auto& [verdict, cause, gpus] : summary_rows(result)) rows.push_back({verdict, join(gpus, ", "), cause});
    text += markdown_table(rows);
  }
  for (const auto& [title, gpu] : result.is_summary ? std::vector<GpuBlock>{} : gpu_blocks(result.gpus)) {
    std::vector<Strings> rows{{"Result", "Library", "Detail"}};
    for (const auto& [name, status, detail, names] : library_lines(*gpu))
      rows.push_back({status_name(status), names.empty() ? name : join(names, ", "), detail});
    text += "**" + markdown_text(title) + ": " + verdict_in_words(*gpu) + "**\n\n" + markdown_table(rows);
    for (const std::string& line : starting_point_lines(*gpu, result.starts)) text += markdown_text(line) + "\n\n";
  }
  const std::size_t ignored = result.starts.ignored_files.size();
  return text + markdown_findings(findings) + (ignored > 0 ? counted(ignored, "file") + " ignored\n\n" : "");
}

std::string render_check_markdown(const Requirements& requirements, const Findings& findings) {
  std::vector<Strings> rows{{"Result", "Requirement", "Found"}};
  for (const Requirement& requirement : requirements) {
    const auto holds = whether_it_holds(requirement);
    rows.push_back({!holds ? "UNKNOWN" : *holds ? "ok" : "FAILED", requirement.wanted, requirement.found});
  }
  return markdown_title("check", findings) + markdown_table(rows) + markdown_findings(findings);
}

}  // namespace rocmprobe
