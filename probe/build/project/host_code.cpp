#include "build/project/host_code.hpp"

#include "core/limits.hpp"
#include "host/files.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

bool shows_only_host_code(const std::string& path) {
  constexpr std::string_view signs[] = {"__global__",    "__device__", "<<<",     "hipLaunch",
                                        "hip_runtime.h", "thrust/",    "hipcub/", "rocprim/"};
  const std::optional<std::string> text = read_file({}, path, limits::index_bytes).or_absent();
  return text && none_of(signs, [&text](std::string_view sign) { return contains(*text, sign); });
}

}  // namespace

Findings host_code_notes(const std::vector<const TargetCompiles*>& targets, std::size_t arch_count) {
  Properties paths;  // as a set
  for (const TargetCompiles* own : targets) {
    for (const std::string& source : own->hip_by_hipcc)
      paths[is_absolute(source) ? source : join_path(parent_path(own->directory->list_file), source)];
  }
  Strings names;
  for (const auto& [path, unused] : paths) {
    if (shows_only_host_code(path)) names.push_back(file_name(path));
  }
  if (names.empty()) return {};
  return {note(Code::host_code_as_hip,
               "hipcc will compile " + counted(names.size(), "host-only file") + " for every GPU too (" +
                   counted(arch_count, "architecture") + "): " + in_words(first_few(names, 3)),
               "unless their headers have GPU code, mark them: set_source_files_properties(<file>... PROPERTIES "
               "COMPILE_OPTIONS -xc++)")};
}

}  // namespace rocmprobe
