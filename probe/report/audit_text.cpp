#include "report/audit_text.hpp"

#include "report/audit_groups.hpp"
#include "report/findings_text.hpp"
#include "report/table.hpp"

namespace rocmprobe {
namespace {

constexpr std::size_t label_columns = 9;
constexpr std::size_t value_columns = 100 - label_columns;

// A long name keeps its start and its end. A CI runner takes a line that begins with "::" for a command.
std::string shown_name(const std::string& name) {
  std::string whole = (starts_with(trim(name), "::") ? "./" : "") + printable(name);
  if (whole.size() <= value_columns) return whole;
  const auto is_inside_character = [&whole](std::size_t at) {
    return (static_cast<unsigned char>(whole[at]) & 0xc0U) == 0x80;
  };
  std::size_t head = value_columns / 3;
  std::size_t tail = whole.size() - (value_columns - head - 3);
  while (head > 0 && is_inside_character(head)) --head;
  while (tail < whole.size() && is_inside_character(tail)) ++tail;
  return whole.substr(0, head) + "..." + whole.substr(tail);
}

Strings wrapped(const Strings& items) {
  Strings lines;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const std::string item = items[i] + (i + 1 < items.size() ? "," : "");
    if (lines.empty() || lines.back().size() + 1 + item.size() > value_columns) {
      lines.push_back(item);
    } else {
      lines.back() += " " + item;
    }
  }
  return lines;
}

std::string labelled(const std::string& label, Style style, const Strings& lines, bool colour) {
  std::string text;
  for (const std::string& line : lines) {
    text += text.empty() ? styled(label, style, colour) + std::string(label_columns - label.size(), ' ')
                         : std::string(label_columns, ' ');
    text += line + "\n";
  }
  return text;
}

std::string group_text(const FileGroup& group, bool colour) {
  const Style style = group.status < GroupStatus::unknown ? Style::red
                      : group.status < GroupStatus::ok    ? Style::yellow
                      : group.status == GroupStatus::ok   ? Style::green
                                                          : Style::bold;
  Strings files;
  for (const std::string& file : group.files) files.push_back(shown_name(file));
  const std::string status = status_name(group.status);
  const std::string text = group.gaps.empty() ? labelled(status, style, files, colour)
                                              : labelled(status, style, wrapped(group.gaps), colour) +
                                                    labelled(group.status == GroupStatus::gone ? "  with" : "  in",
                                                             Style::dim, files, colour);
  return text + labelled("  holds", Style::dim, wrapped(group.held), colour) + "\n";
}

std::string device_table(const Audit& audit, bool colour) {
  constexpr Style styles[] = {Style::red, Style::yellow, Style::green};
  std::vector<Strings> rows;
  for (const auto& [numbers, target, verdict] : device_rows(audit))
    rows.push_back({numbers, target, styled(verdict_name(verdict), styles[static_cast<std::size_t>(verdict)], colour)});
  return rows.empty() ? "" : render_table(rows) + "\n";
}

}  // namespace

std::string render_audit_text(const Audit& audit, bool with_sizes, bool colour) {
  const Totals totals = totals_of(audit.inventory);
  std::string text;
  for (const FileGroup& group : file_groups(audit)) text += group_text(group, colour);
  if (with_sizes && !totals.sizes.empty()) {
    std::vector<Strings> rows = size_rows(totals.sizes);
    rows[0] = heading(rows[0], colour);
    text += render_table(rows) + "\n";
  }
  return text + device_table(audit, colour) + audit_summary(audit, totals) + "\n";
}

}  // namespace rocmprobe
