#include "install/sources.hpp"

#include "core/decode.hpp"
#include "core/limits.hpp"
#include "host/files.hpp"
#include "host/glob.hpp"
#include "host/path.hpp"
#include "install/version_text.hpp"

namespace rocmprobe {
namespace {

enum class Form { definitions, line, cmake_package, library_name, dist_info };
enum class Base { root, library_folder, site_packages };

struct Place {
  Component component;
  Base base;
  std::string_view pattern;
  Form form;
};

// Best first. A pattern may match several files, and each is then a source.
constexpr Place places[] = {
    {Component::rocm, Base::root, "include/rocm-core/rocm_version.h", Form::definitions},
    {Component::rocm, Base::root, "include/rocm_version.h", Form::definitions},
    {Component::rocm, Base::root, ".info/version", Form::line},
    {Component::rocm, Base::root, ".info/version-dev", Form::line},
    {Component::rocm, Base::library_folder, "cmake/rocm-core/rocm-core-config-version.cmake", Form::cmake_package},
    {Component::rocm, Base::library_folder, "librocm-core.so.*", Form::library_name},
    {Component::rocm, Base::site_packages, "rocm_sdk_core-*.dist-info", Form::dist_info},
    {Component::rocm, Base::site_packages, "rocm_sdk_devel-*.dist-info", Form::dist_info},
    {Component::hip, Base::root, "include/hip/hip_version.h", Form::definitions},
    {Component::hip, Base::root, "share/hip/version", Form::definitions},
    {Component::hip, Base::root, "bin/.hipVersion", Form::definitions},
    {Component::hip, Base::library_folder, "libamdhip64.so.*", Form::library_name},
    {Component::hip, Base::library_folder, "cmake/hip/hip-config-version.cmake", Form::cmake_package},
};

// The library that `NAME.so` links to is the one a build uses, so it speaks alone: distributions keep older ones beside
// it, and their library folders are slow to list.
std::optional<std::string> linked_library(const Machine& machine, const std::string& folder, std::string_view pattern,
                                          Component component) {
  const auto linked = real_path(machine, join_path(folder, pattern.substr(0, pattern.rfind(".*"))));
  const std::string name = linked ? file_name(*linked) : "";
  if (matches_glob(name, std::string(pattern)) && version_in_library_name(name, component) &&
      exists(machine, join_path(folder, name)))
    return join_path(folder, name);
  return std::nullopt;
}

Strings versioned_libraries(const Machine& machine, const std::string& folder, std::string_view pattern,
                            Component component) {
  if (const auto linked = linked_library(machine, folder, pattern, component)) return {*linked};
  Strings libraries;
  for (const std::string& path : find_paths(machine, folder, pattern)) {
    if (version_in_library_name(file_name(path), component)) libraries.push_back(path);
  }
  return libraries;
}

Strings sources_at(const Machine& machine, const std::string& root, const Place& place) {
  Strings bases{root};
  if (place.base == Base::library_folder) bases = library_folders(machine, root);
  if (place.base == Base::site_packages) {
    if (!starts_with(file_name(root), "_rocm_sdk_")) return {};
    bases = {parent_path(root)};
  }
  Strings sources;
  for (const std::string& base : bases) {
    const Strings paths = place.form == Form::library_name
                              ? versioned_libraries(machine, base, place.pattern, place.component)
                              : find_paths(machine, base, place.pattern);
    sources.insert(sources.end(), paths.begin(), paths.end());
  }
  return sources;
}

std::optional<Version> read_dist_info(const Machine& machine, const std::string& path) {
  const FileContent metadata = read_file(machine, join_path(path, "METADATA"), limits::small_file_bytes);
  if (const auto version = version_in_metadata(decode_text(metadata.bytes))) return version;
  const std::string name = file_name(path);
  const auto start = name.find('-') + 1;
  return parse_version(name.substr(start, name.rfind('.') - start));
}

// No version and no problem: the file is not meant to state one.
struct Reading {
  std::optional<Version> version;
  std::string problem;
};

Reading read_source(const Machine& machine, const std::string& path, const Place& place) {
  if (place.form == Form::library_name) return {version_in_library_name(file_name(path), place.component), {}};
  if (place.form == Form::dist_info) return {read_dist_info(machine, path), "states no version"};
  const FileContent content = read_file(machine, path, limits::small_file_bytes);
  if (content.error) return {std::nullopt, content.problem};
  const std::string text = decode_text(content.bytes);
  if (trim(text).empty()) return {std::nullopt, "is empty"};
  if (place.form == Form::line)
    return {version_in_line(text), "holds " + in_quotes(trim(text)) + ", which is no version"};
  if (place.form == Form::cmake_package) return {version_in_cmake_package(text), "sets no PACKAGE_VERSION that parses"};
  // ROCm 5.7 leaves a header in the old place that only includes the new one.
  if (contains(text, "rocm-core/rocm_version.h") && !contains(text, "ROCM_VERSION_MAJOR")) return {};
  return {version_in_definitions(text, place.component), "does not define the version's numbers"};
}

}  // namespace

Strings library_folders(const Machine& machine, const std::string& root) {
  Strings folders;
  Strings seen;
  for (const char* name :
       {"lib", "lib64", "lib/x86_64-linux-gnu", "lib/aarch64-linux-gnu", "lib/powerpc64le-linux-gnu"}) {
    const std::string folder = join_path(root, name);
    const auto real = is_folder(machine, folder) ? real_path(machine, folder) : std::nullopt;
    if (!real || is_member(seen, *real)) continue;
    seen.push_back(*real);
    folders.push_back(folder);
  }
  return folders;
}

std::optional<std::string> hip_library_in(const Machine& machine, const std::string& folder) {
  if (auto linked = linked_library(machine, folder, "libamdhip64.so.*", Component::hip)) return linked;
  const Strings libraries = find_paths(machine, folder, "libamdhip64.so*");
  for (const std::string& path : libraries) {
    if (version_in_library_name(file_name(path), Component::hip)) return path;
  }
  if (libraries.empty()) return std::nullopt;
  return libraries.front();
}

bool has_version_source(const Machine& machine, const std::string& root, Component component) {
  for (const Place& place : places) {
    if (place.component == component && !sources_at(machine, root, place).empty()) return true;
  }
  return false;
}

bool has_version_source(const Machine& machine, const std::string& root) {
  return is_folder(machine, root) &&
         (has_version_source(machine, root, Component::hip) || has_version_source(machine, root, Component::rocm));
}

std::optional<KnownVersion> read_version(const Machine& machine, const std::string& root, Component component,
                                         Findings& findings) {
  const std::string name = component_name(component);
  std::optional<KnownVersion> best;
  for (const Place& place : places) {
    if (place.component != component) continue;
    for (const std::string& path : sources_at(machine, root, place)) {
      const Reading reading = read_source(machine, path, place);
      if (!reading.version) {
        if (reading.problem.empty()) continue;
        findings.push_back(warning(Code::version_unreadable,
                                   "a source of the " + name + " version is passed over: it " + reading.problem,
                                   "reinstall the package that owns the file", path));
      } else if (!best) {
        best = {*reading.version, path};
      } else if (compare(best->version, *reading.version, 2) != 0) {
        findings.push_back(
            warning(Code::version_conflict,
                    "two sources disagree: " + best->source + " says " + describe(component, best->version) +
                        ", which is used, and " + path + " says " + to_string(*reading.version),
                    "the install mixes two releases: remove what is left of the other one, or reinstall"));
      }
    }
  }
  return best;
}

std::string source_names(Component component) {
  Strings names;
  for (const Place& place : places) {
    if (place.component != component || place.base == Base::site_packages) continue;
    names.push_back((place.base == Base::library_folder ? "lib/" : "") + std::string(place.pattern));
  }
  return join(names, ", ");
}

}  // namespace rocmprobe
