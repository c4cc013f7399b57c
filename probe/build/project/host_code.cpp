#include "build/project/host_code.hpp"

#include <utility>

#include "core/limits.hpp"
#include "host/files.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

// A kernel, or the use of a variable on the GPU.
constexpr std::string_view kernel_signs[] = {"__global__",  "<<<",      "((global))", "hipLaunchKernel",
                                             "__managed__", "ToSymbol", "FromSymbol", "hipGetSymbol"};

// The standard library's headers have bare names, and no kernel.
bool may_be_standard(const std::string& header) { return header.find_first_of("./") == std::string::npos; }

// The #if blocks that a line of a file is in. An #ifndef at its start is taken for its include guard.
class Conditions {
 public:
  void follow(const std::string& directive) {
    if (std::exchange(is_at_start_, is_at_start_ && directive == "pragma") && directive == "ifndef") {
      guards_ = 1;
    } else if (depth_ == 1 && (starts_with(directive, "el") || directive == "endif")) {
      guards_ = 0;
    }
    depth_ += starts_with(directive, "if") ? 1 : directive == "endif" ? -1 : 0;
  }
  [[nodiscard]] bool are_none() const { return depth_ <= guards_; }

 private:
  bool is_at_start_ = true;
  int depth_ = 0;
  int guards_ = 0;
};

std::string source_path(const TargetCompiles& own, const std::string& source) {
  return is_absolute(source) ? source : join_path(parent_path(own.directory->list_file), source);
}

}  // namespace

KernelSearch::KernelSearch() {
  const Machine machine = this_machine();
  for (const char* name : {"CPATH", "CPLUS_INCLUDE_PATH"}) append(of_environment_, search_path(machine, name));
}

const KernelSearch::SourceFile& KernelSearch::file_at(const std::string& path) {
  const auto [entry, is_new] = files_.try_emplace(path);
  SourceFile& file = entry->second;
  if (!is_new) return file;
  const Found<std::string> found = read_file({}, path, limits::tool_output_bytes);
  file.is_there = file.has_kernel = found.fault() && found.fault()->kind != Fault::not_regular;
  if (found.error()) return file;
  std::string_view text = *found;
  file.is_there = !text.empty();
  bool is_in_raw_string = false;  // as in a program that writes source code
  Conditions conditions;
  while (!text.empty() && !file.has_kernel) {
    std::string_view line = trim(consume_line(text));
    if (starts_with(line, "//")) continue;
    file.has_kernel = any_of(kernel_signs, [line](std::string_view sign) { return contains(line, sign); });
    is_in_raw_string = (is_in_raw_string || contains(line, "R\"(")) && !contains(line, ")\"");
    // A byte order mark or a comment may come first.
    const std::size_t hash = line.find('#');
    if (hash == std::string_view::npos) continue;
    const bool is_surely_code = !is_in_raw_string && trim(line.substr(0, hash), "\xEF\xBB\xBF \t").empty();
    line.remove_prefix(hash + 1);
    const Strings parts = words(line, " \t\"<>");
    if (parts.empty()) continue;
    if (is_surely_code) conditions.follow(parts[0]);
    if (parts.size() < 2 || (parts[0] != "include" && parts[0] != "include_next")) continue;
    if (line.find_first_of("\"<") == std::string_view::npos) {
      // A macro names it, so anything may come in.
      file.has_kernel = file.has_kernel || (is_surely_code && (is_letter(parts[1][0]) || parts[1][0] == '_'));
    } else {
      file.includes.push_back({parts[1], contains(line, "\""), is_surely_code, conditions.are_none()});
    }
  }
  return file;
}

std::optional<std::string> KernelSearch::find_header(const std::string& name, const Strings& folders) {
  for (const std::string& folder : folders) {
    const std::string path = is_absolute(name) ? name : normal_path(join_path(folder, name));
    if (!file_at(path).is_there) continue;
    return starts_with(name, "hip/") && file_at(join_path(folder, "hip/hip_version.h")).is_there ? "" : path;
  }
  return std::nullopt;
}

bool KernelSearch::is_host_only(const TargetCompiles& own, const std::string& source) {
  Strings of_system = list_property(own.directory->variables, "CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES");
  const bool knows_system = !of_system.empty();
  append(of_system, of_environment_);
  // Each file, and whether it is included under no condition.
  std::vector<std::pair<std::string, bool>> queue{{source_path(own, source), true}};
  if (!file_at(queue[0].first).is_there) return false;
  Properties seen;  // as a set
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const auto [current, is_reached] = queue[next];
    const SourceFile& file = file_at(current);
    if (file.has_kernel) return false;
    std::vector<Include> includes = file.includes;
    for (const std::string& header : next == 0 ? own.forced_headers : Strings{})
      includes.push_back({std::string(trim(header, "<>\"")), !starts_with(header, "<"), true, true});
    for (const auto& [name, is_quoted, is_code, is_unconditional] : includes) {
      const bool is_bare = !is_quoted && may_be_standard(name);
      Strings folders = own.include_folders;
      if (!is_bare) {
        folders.insert(folders.begin(), parent_path(current));
        append(folders, of_system);
      }
      const std::optional<std::string> path = find_header(name, folders);
      const bool is_needed = is_reached && is_unconditional;
      if (path && !path->empty() && seen.try_emplace(*path).second) queue.emplace_back(*path, is_needed);
      // A header in <> that is nowhere is for another platform, unless every build needs it.
      if (!path && is_code && (is_quoted || (knows_system && is_needed && !is_bare))) return false;
    }
  }
  return true;
}

void remove_host_compiles(std::vector<TargetCompiles>& all) {
  KernelSearch search;
  for (TargetCompiles& own : all) {
    const auto is_host_only = [&](const std::string& source) { return search.is_host_only(own, source); };
    const auto is_by_default = [](const Compile& compile) {
      return compile.route == Route::hipcc && compile.archs.empty() && !compile.is_link;
    };
    if (!own.has_marked_hip && any_of(own.compiles, is_by_default) && all_of(own.hip_by_hipcc, is_host_only))
      erase_where(own.compiles, is_by_default);
  }
}

Findings host_code_notes(const std::vector<const TargetCompiles*>& targets, std::size_t arch_count) {
  KernelSearch search;
  Properties seen;  // as a set
  Strings names;
  for (const TargetCompiles* own : targets) {
    for (const std::string& source : own->hip_by_hipcc) {
      if (seen.try_emplace(source_path(*own, source)).second && search.is_host_only(*own, source))
        names.push_back(file_name(source));
    }
  }
  if (names.empty()) return {};
  return {note(Code::host_code_as_hip,
               "hipcc will compile " + counted(names.size(), "host-only file") + " for every GPU too (" +
                   counted(arch_count, "architecture") + "): " + in_words(first_few(names, 3)),
               "nothing; to save that time, change the project to mark them: set_source_files_properties(<file>... "
               "PROPERTIES COMPILE_OPTIONS -xc++)")};
}

}  // namespace rocmprobe
