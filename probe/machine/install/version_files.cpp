#include "machine/install/version_files.hpp"

#include "host/glob.hpp"
#include "host/path.hpp"
#include "machine/install/version_text.hpp"

namespace rocmprobe {
namespace {

enum class Form { definitions, line, cmake_package, library_name, dist_info };
enum class Base { root, library_folder, site_packages };

struct VersionFile {
  Component component;
  Base base;
  std::string_view glob;
  Form form;
};

// Best first. A glob may match several files, and each is then read.
constexpr VersionFile version_files[] = {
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

// The library that `NAME.so` links to is the one a build uses, so it alone counts: distributions keep older ones beside
// it, and their library folders are slow to list.
std::optional<std::string> linked_library(const FileSearch& files, const std::string& folder, std::string_view glob,
                                          Component component) {
  const std::string link = join_path(folder, glob.substr(0, glob.rfind(".*")));
  const auto linked = files.exists(link) ? files.real_path(link) : std::nullopt;
  const std::string name = linked ? file_name(*linked) : "";
  if (matches_glob(name, std::string(glob)) && version_in_library_name(name, component) &&
      files.exists(join_path(folder, name)))
    return join_path(folder, name);
  return std::nullopt;
}

Strings versioned_libraries(const FileSearch& files, const std::string& folder, std::string_view glob,
                            Component component) {
  if (const auto linked = linked_library(files, folder, glob, component)) return {*linked};
  Strings libraries;
  for (const std::string& path : files.find_paths(folder, glob)) {
    if (version_in_library_name(file_name(path), component)) libraries.push_back(path);
  }
  return libraries;
}

// The folders of one install that a row's glob is relative to. The library folders are slow to find, so that is done
// only when a row asks for them, and once.
class BaseFolders {
 public:
  BaseFolders(const FileSearch& files, const std::string& root) : files_(files), root_(root) {}

  Strings of(Base base) {
    if (base == Base::root) return {root_};
    if (base == Base::site_packages)
      return starts_with(file_name(root_), "_rocm_sdk_") ? Strings{parent_path(root_)} : Strings{};
    if (!libraries_) libraries_ = library_folders(files_, root_);
    return *libraries_;
  }

 private:
  const FileSearch& files_;
  const std::string& root_;
  std::optional<Strings> libraries_;
};

Strings files_of(const FileSearch& files, BaseFolders& bases, const VersionFile& row) {
  Strings paths;
  for (const std::string& base : bases.of(row.base)) {
    append(paths, row.form == Form::library_name ? versioned_libraries(files, base, row.glob, row.component)
                                                 : files.find_paths(base, row.glob));
  }
  return paths;
}

bool has_file(const FileSearch& files, BaseFolders& bases, Component component) {
  for (const VersionFile& row : version_files) {
    if (row.component == component && !files_of(files, bases, row).empty()) return true;
  }
  return false;
}

std::optional<Version> read_dist_info(const FileSearch& files, const std::string& path) {
  if (const auto version = version_in_metadata(files.text_of(join_path(path, "METADATA")))) return version;
  const std::string name = file_name(path);
  const auto start = name.find('-') + 1;
  return parse_version(name.substr(start, name.rfind('.') - start));
}

// No version and no problem: the file is not meant to state one.
struct Reading {
  std::optional<Version> version;
  std::optional<Message> problem;
  Message fix = "reinstall the package that owns the file";
};

Reading read_version_file(const FileSearch& files, const std::string& path, const VersionFile& row) {
  if (row.form == Form::library_name) return {version_in_library_name(file_name(path), row.component), {}};
  if (row.form == Form::dist_info) return {read_dist_info(files, path), "states no version"};
  const Found<std::string> content = read_text(files.machine(), path);
  if (content.error() == std::errc::permission_denied)
    return {std::nullopt, content.why_not(path), "give this user access to the file"};
  if (content.error()) return {std::nullopt, content.why_not(path)};
  const std::string& text = *content;
  if (trim(text).empty()) return {std::nullopt, "is empty"};
  if (row.form == Form::line)
    return {version_in_line(text), "holds " + in_quotes(trim(text)) + ", which is not a version"};
  if (row.form == Form::cmake_package) return {version_in_cmake_package(text), "sets no PACKAGE_VERSION that parses"};
  // ROCm 5.7 leaves a header in the old place that only includes the new one.
  if (contains(text, "rocm-core/rocm_version.h") && !contains(text, "ROCM_VERSION_MAJOR")) return {};
  return {version_in_definitions(text, row.component), "does not define the version's numbers"};
}

bool adds_the_patch(const Version& version, const Version& to) {
  return version.is_patch_stated && !to.is_patch_stated && compare(version, to, 2) == 0;
}

}  // namespace

Strings library_folders(const FileSearch& files, const std::string& root) {
  Strings folders;
  Strings seen;
  for (const std::string& name : words(row_of(os_of(files.machine())).library_folders)) {
    const std::string folder = join_path(root, name);
    const auto real = files.real_folder(folder);
    if (!real || is_member(seen, *real)) continue;
    seen.push_back(*real);
    folders.push_back(folder);
  }
  return folders;
}

std::optional<std::string> hip_library_in(const FileSearch& files, const std::string& folder) {
  if (auto linked = linked_library(files, folder, "libamdhip64.so.*", Component::hip)) return linked;
  const Strings libraries = files.find_paths(folder, "libamdhip64.so*");
  for (const std::string& path : libraries) {
    if (version_in_library_name(file_name(path), Component::hip)) return path;
  }
  if (libraries.empty()) return std::nullopt;
  return libraries.front();
}

bool has_version_file(const FileSearch& files, const std::string& root, Component component) {
  BaseFolders bases(files, root);
  return has_file(files, bases, component);
}

bool has_version_file(const FileSearch& files, const std::string& root) {
  BaseFolders bases(files, root);
  return has_file(files, bases, Component::hip) || has_file(files, bases, Component::rocm);
}

std::optional<KnownVersion> read_version(const FileSearch& files, const std::string& root, Component component,
                                         Findings& findings) {
  const std::string name = component_name(component);
  BaseFolders bases(files, root);
  std::optional<KnownVersion> best;
  for (const VersionFile& row : version_files) {
    if (row.component != component) continue;
    for (const std::string& path : files_of(files, bases, row)) {
      Reading reading = read_version_file(files, path, row);
      // No build of HIP has the patch 0. Debian's CMake package and AMD's name for the library only leave it out.
      if (reading.version && component == Component::hip && reading.version->patch == 0)
        reading.version->is_patch_stated = false;
      if (!reading.version) {
        if (!reading.problem) continue;
        findings.push_back(warning(Code::version_unreadable,
                                   "a source of the " + name + " version is ignored: it " + *reading.problem,
                                   reading.fix, path));
      } else if (!best || adds_the_patch(*reading.version, best->version)) {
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

std::optional<KnownVersion> read_first_version(const FileSearch& files, const Strings& roots, Component component,
                                               Findings& findings) {
  for (const std::string& root : roots) {
    if (auto known = read_version(files, root, component, findings)) return known;
  }
  return std::nullopt;
}

std::string version_file_names(Os os, Component component) {
  Strings names;
  for (const VersionFile& row : version_files) {
    if (row.component != component || row.base == Base::site_packages ||
        (os == Os::windows && row.form == Form::library_name))
      continue;
    names.push_back((row.base == Base::library_folder ? "lib/" : "") + std::string(row.glob));
  }
  return join(names, ", ");
}

}  // namespace rocmprobe
