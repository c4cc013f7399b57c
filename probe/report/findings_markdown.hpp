// Findings in GitHub's Markdown.
#pragma once

#include "core/finding.hpp"

namespace rocmprobe {

// GitHub drops a summary of over 1 MiB.
inline constexpr std::size_t most_markdown_rows = 100;
// Where to find the rest, if `count` is more than that.
std::string more_in_json(std::size_t count, std::string_view noun);

// Outside text, so that it is shown as it is: never as a link, a tag, a style or the end of a cell.
std::string markdown_text(std::string_view text);

// A list.
std::string markdown_findings(const Findings& findings);

}  // namespace rocmprobe
