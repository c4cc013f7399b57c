// Paths as text. Nothing here looks at the disk.
#pragma once

#include <string>
#include <string_view>

namespace rocmprobe {

// Between the paths of a list: the one character that no path holds.
inline constexpr std::string_view path_list_separator{"\0", 1};

inline bool is_absolute(std::string_view path) { return !path.empty() && path[0] == '/'; }

std::string join_path(std::string_view folder, std::string_view name);
std::string parent_path(std::string_view path);
std::string file_name(std::string_view path);
// With "." and "name/.." taken out.
std::string normal_path(std::string_view path);

}  // namespace rocmprobe
