#include "report/table.hpp"

#include <algorithm>

#include "core/decode.hpp"
#include "report/findings_text.hpp"

namespace rocmprobe {
namespace {

std::size_t shown_width(const std::string& cell) {
  const std::string plain = plain_text(cell);
  const auto starts_character = [](char c) { return (static_cast<unsigned char>(c) & 0xc0U) != 0x80; };
  return static_cast<std::size_t>(std::count_if(plain.begin(), plain.end(), starts_character));
}

}  // namespace

Strings heading(Strings cells, bool colour) {
  for (std::string& cell : cells) cell = styled(cell, Style::bold, colour);
  return cells;
}

std::string render_table(const std::vector<Strings>& rows, std::string_view indent) {
  std::vector<std::size_t> widths;
  for (const Strings& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i + 1 < row.size(); ++i) widths[i] = std::max(widths[i], shown_width(row[i]));
  }
  std::string text;
  for (const Strings& row : rows) {
    std::string line(indent);
    for (std::size_t i = 0; i < row.size(); ++i) {
      line += row[i];
      if (i + 1 < row.size()) line.append(widths[i] - shown_width(row[i]) + 2, ' ');
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

}  // namespace rocmprobe
