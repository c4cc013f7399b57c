#include "artifacts/python/pip_sdk.hpp"

#include "core/library_table.hpp"
#include "host/file_search.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

Strings sdk_library_paths(const FileSearch& files, const std::vector<PythonPackage>& all) {
  Strings paths;
  for (const auto& [name, path] : all) {
    if (!starts_with(name, sdk_prefix) || starts_with(name, sdk_development_tree)) continue;
    for (const char* glob : {"lib/lib*.so*", "lib/*/lib/lib*.so*"}) append(paths, files.find_paths(path, glob));
  }
  return paths;
}

}  // namespace

std::string sdk_package_holding(std::string_view path) {
  const auto start = path.rfind("/" + std::string(sdk_prefix));
  return start == std::string_view::npos ? "" : std::string(path.substr(0, path.find('/', start + 1)));
}

void preload_sdk(InstalledFiles& files, const std::vector<PythonPackage>& all, const std::string& package,
                 Loader& loader) {
  Faults met_when_the_packages_were_listed;
  const FileSearch search(files.machine(), met_when_the_packages_were_listed);
  const std::string script = join_path(package, "_rocm_init.py");
  if (!search.is_file(script)) return;
  std::map<std::string, std::string> by_name;
  std::map<std::string, std::string> by_stem;
  for (const std::string& path : sdk_library_paths(search, all)) {
    by_name.emplace(file_name(path), path);
    by_stem.emplace(library_stem(path), path);
  }
  loader.lend(by_name);
  for (const std::string& text : python_strings(search.text_of(script))) {
    if (const auto named = by_stem.find(text); named != by_stem.end())
      loader.open(file_at(files, named->second), SymbolScope::global);
  }
}

void end_sdk_loan(InstalledFiles& files, const std::vector<PythonPackage>& all, Loader& loader) {
  if (!loader.is_lending()) return;
  loader.lend({});
  const std::string start = std::string(sdk_libraries) + "_";
  const std::size_t count = loader.so_far().files.size();
  for (std::size_t i = 0; i < count; ++i) {
    const std::string path = loader.so_far().files[i].path;
    const std::string own = sdk_package_holding(path);
    if (!starts_with(file_name(own), start)) continue;
    for (const PythonPackage& other : all) {
      const std::string twin = other.path + path.substr(own.size());
      if (!starts_with(other.name, start) || other.path == own || files.at(twin).error()) continue;
      loader.mark_choice(i);
      loader.mark_choice(loader.open(file_at(files, twin)));
    }
  }
}

}  // namespace rocmprobe
