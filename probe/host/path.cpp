#include "host/path.hpp"

#include <filesystem>

namespace rocmprobe {
namespace {

// To std::filesystem, "a/b/" is an empty name in the folder "a/b".
std::string_view without_final_slashes(std::string_view path) { return path.substr(0, path.find_last_not_of('/') + 1); }

}  // namespace

// Not path::operator/, which drops the folder before a name that begins with a slash.
std::string join_path(std::string_view folder, std::string_view name) {
  return std::string(without_final_slashes(folder)).append("/").append(name);
}

std::string parent_path(std::string_view path) {
  const std::string parent = std::filesystem::path(without_final_slashes(path)).parent_path();
  return !parent.empty() ? parent : is_absolute(path) ? "/" : ".";
}

std::string file_name(std::string_view path) { return std::filesystem::path(without_final_slashes(path)).filename(); }

std::string normal_path(std::string_view path) { return std::filesystem::path(path).lexically_normal(); }

}  // namespace rocmprobe
