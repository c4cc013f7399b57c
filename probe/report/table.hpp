#pragma once

#include "core/text.hpp"

namespace rocmprobe {

// The cells as a first row.
Strings heading(Strings cells, bool colour);

// Rows as lines, with their cells in columns. A row's last cell takes no part in the widths, and colour codes
// take no room.
std::string render_table(const std::vector<Strings>& rows, std::string_view indent = "");

}  // namespace rocmprobe
