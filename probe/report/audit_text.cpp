#include "report/audit_text.hpp"

#include <algorithm>

#include "report/findings_text.hpp"
#include "report/table.hpp"

namespace rocmprobe {
namespace {

// A CI runner takes a line that begins with "::" for a command.
std::string shown_name(const std::string& name) {
  return (starts_with(trim(name), "::") ? "./" : "") + printable(name);
}

std::string share(std::size_t count, const Unit& unit) {
  return std::to_string(count) + "/" + std::to_string(unit.bundles.size());
}

std::string expected_cell(const Audit& audit, const Unit& unit, const TargetId& target, bool colour) {
  const Coverage coverage = coverage_of(unit, target);
  const std::string part = coverage.cover == Cover::partial ? share(coverage.bundles, unit) : "";
  if (is_gap(unit, coverage, audit.rules.allow_partial))
    return styled(part.empty() ? "MISSING" : "ONLY " + part, Style::red, colour);
  if (coverage.cover == Cover::full) return styled("yes", Style::green, colour);
  return styled(part.empty() ? "?" : part, Style::yellow, colour);
}

std::string held_cell(const Unit& unit, const std::string& target) {
  std::size_t count = 0;
  for (const Bundle& bundle : unit.bundles) {
    const auto is_target = [&target](const CodeObject& object) { return to_string(object.id) == target; };
    count += std::any_of(bundle.objects.begin(), bundle.objects.end(), is_target) ? 1U : 0U;
  }
  return count == unit.bundles.size() ? "yes" : count == 0 ? "-" : share(count, unit);
}

std::string file_table(const Audit& audit, const Strings& archs, bool colour) {
  const TargetIds& expected = audit.expectation.targets;
  Strings columns = to_strings(expected);
  for (const std::string& arch : archs) add_distinct(columns, arch);
  std::vector<Strings> rows{{"File", "Bundles"}};
  rows[0].insert(rows[0].end(), columns.begin(), columns.end());
  rows[0] = heading(rows[0], colour);
  for (const Unit& unit : audit.units) {
    Strings& row =
        rows.emplace_back(Strings{shown_name(unit.name), unit.is_pool ? "-" : std::to_string(unit.bundles.size())});
    for (std::size_t i = 0; i < columns.size(); ++i) {
      row.push_back(i < expected.size() ? expected_cell(audit, unit, expected[i], colour)
                                        : held_cell(unit, columns[i]));
    }
  }
  for (const Binary& file : audit.inventory.binaries) {
    if (!file.contents.bundles.empty() || file.problems.empty()) continue;
    rows.emplace_back(columns.size() + 2, styled("?", Style::yellow, colour))[0] = shown_name(file.name);
  }
  return rows.size() == 1 ? "" : render_table(rows) + "\n";
}

std::string device_table(const Audit& audit, bool colour) {
  const std::string verdicts[] = {styled("runs", Style::green, colour), styled("does not run", Style::red, colour),
                                  styled("cannot tell", Style::yellow, colour)};
  const std::vector<Device>& devices = audit.expectation.devices;
  std::vector<Strings> rows;
  for (std::size_t first = 0, last = 0; first < devices.size(); first = ++last) {
    while (last + 1 < devices.size() && devices[last + 1].id == devices[first].id) ++last;
    rows.push_back({"GPU " + std::to_string(first) + (last > first ? "-" + std::to_string(last) : ""),
                    to_string(devices[first].id), verdicts[static_cast<std::size_t>(audit.verdicts[first])]});
  }
  return rows.empty() ? "" : render_table(rows) + "\n";
}

}  // namespace

std::string render_audit_text(const Audit& audit, bool colour) {
  const Totals totals = totals_of(audit.inventory);
  std::string summary = counted(totals.code_objects, "code object") + " in " + counted(totals.bundles, "bundle") +
                        ", in " + std::to_string(totals.files) + " of " +
                        counted(std::max(audit.inventory.files_seen, totals.files), "file");
  if (audit.rules.kernels) summary += "; " + counted(totals.kernels, "kernel") + " checked";
  return file_table(audit, totals.archs, colour) + device_table(audit, colour) + summary + "\n";
}

}  // namespace rocmprobe
