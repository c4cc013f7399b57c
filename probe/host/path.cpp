#include "host/path.hpp"

#include "core/text.hpp"

namespace rocmprobe {
namespace {

std::string_view without_final_slashes(std::string_view path) { return path.substr(0, path.find_last_not_of('/') + 1); }

}  // namespace

std::string join_path(std::string_view folder, std::string_view name) {
  return std::string(without_final_slashes(folder)) + "/" + std::string(name);
}

std::string parent_path(std::string_view path) {
  const auto slash = without_final_slashes(path).rfind('/');
  if (slash == std::string_view::npos) return is_absolute(path) ? "/" : ".";
  return slash == 0 ? "/" : std::string(path.substr(0, slash));
}

std::string file_name(std::string_view path) {
  path = without_final_slashes(path);
  return std::string(path.substr(path.rfind('/') + 1));
}

bool fits_wildcard(std::string_view name, std::string_view pattern) {
  const auto star = pattern.find('*');
  if (star == std::string_view::npos) return name == pattern;
  return consume(name, pattern.substr(0, star)) && ends_with(name, pattern.substr(star + 1));
}

std::string normal_path(std::string_view path) {
  Strings kept;
  for (const std::string& name : words(path, "/")) {
    if (name == ".." && !kept.empty() && kept.back() != "..") {
      kept.pop_back();
    } else if (name != ".") {
      kept.push_back(name);
    }
  }
  return (is_absolute(path) ? "/" : "") + join(kept, "/");
}

}  // namespace rocmprobe
