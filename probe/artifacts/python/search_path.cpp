#include "artifacts/python/search_path.hpp"

#include <map>
#include <set>

#include "host/glob.hpp"
#include "host/path.hpp"
#include "machine/install/search_steps.hpp"

namespace rocmprobe {
namespace {

bool is_identifier(std::string_view name) {
  return all_of(name, [](char c) { return is_letter(c) || is_digit(c) || c == '_' || !is_ascii(c); });
}

bool is_extension_file(std::string_view name) { return ends_with(name, ".so") || ends_with(name, ".pyd"); }
bool is_module_file(std::string_view name) { return is_extension_file(name) || ends_with(name, ".py"); }

// `module` is a path with no ending.
Strings extension_files_at(const FileSearch& files, const std::string& module) {
  Strings paths = files.find_paths(parent_path(module), escape_glob(file_name(module)) + ".*");
  erase_where(paths, [](const std::string& path) { return !is_extension_file(path); });
  return paths;
}

bool is_regular_package(const FileSearch& files, const std::string& path) {
  return files.is_file(join_path(path, "__init__.py"));
}

// Any folder can be imported, but the search path may have one such as /app, with much else in it.
bool may_be_namespace_package(const Machine& machine, const std::string& path) {
  Faults closed_to_python_too;
  const FileSearch files(machine, closed_to_python_too);
  const auto signs = {"*.so",        "*.py",    "*.pyd",          "*/__init__.py", "*/_*.so", "*/*.cpython-*.so",
                      "*/*.abi3.so", "*/*.pyd", "*/*/__init__.py"};
  return !is_member({"build", "dist"}, file_name(path)) &&
         any_of(signs, [&](const char* glob) { return !files.find_paths(path, glob).empty(); });
}

// Python's search path, as the packages that lie along it.
class PackageSearch {
 public:
  explicit PackageSearch(const FileSearch& files) : files_(files) {}

  void add_site(const std::string& site) {
    if (!visit(site)) return;
    const Strings names = files_.names_in(site);
    for (const std::string& name : names) {
      const std::string path = join_path(site, name);
      const bool is_package = (is_identifier(name) || ends_with(name, ".libs")) && files_.is_folder(path);
      if (is_package || is_module_file(name)) add_package(path);
      if (!is_package && is_identifier(name) && !files_.exists(path)) lost_.push_back({path});
    }
    for (const std::string& name : names) {
      if (!ends_with(name, ".pth") || starts_with(name, ".")) continue;
      const std::string file = join_path(site, name);
      for (const std::string& line : words(files_.text_of(file), "\r\n")) add_line(file, line);
    }
  }

  // A project's checkout also holds its build trees and other people's code, which nothing imports.
  void add_source_folder(const std::string& folder) {
    if (is_site(files_, folder)) return add_site(folder);
    if (!visit(folder)) return;
    Strings paths;
    for (const std::string& name : files_.names_in(folder)) {
      const std::string path = join_path(folder, name);
      if (is_module_file(name)) add_package(path);
      if (is_identifier(name) && files_.is_folder(path) && !is_environment_prefix(files_, path)) paths.push_back(path);
    }
    const auto is_regular = [this](const std::string& path) { return is_regular_package(files_, path); };
    const bool is_checkout = any_of(paths, is_regular) && (files_.is_file(join_path(folder, "setup.py")) ||
                                                           files_.is_file(join_path(folder, "pyproject.toml")));
    for (const std::string& path : paths) {
      if (is_regular(path) || (!is_checkout && may_be_namespace_package(files_.machine(), path))) add_package(path);
    }
  }

  // The first module or regular package of a name hides all others. Folders without __init__.py make one package
  // together.
  PythonPackages packages() {
    std::map<std::string, std::string> regular;
    for (const auto& [name, path] : found_) {
      if (is_module_file(path) || is_regular_package(files_, path) || files_.is_file(join_path(path, "version.py")))
        regular.emplace(name, path);
    }
    erase_where(found_, [&](const PythonPackage& package) {
      const auto first = regular.find(package.name);
      return ends_with(package.path, ".py") || (first != regular.end() && mapped_.count(package.path) == 0 &&
                                                parent_path(first->second) != parent_path(package.path));
    });
    return {found_, lost_};
  }

 private:
  bool visit(const std::string& folder) {
    const auto real = files_.real_folder(folder);
    if (!real || is_member(visited_, *real) || visited_.size() >= limits::entries) return false;
    visited_.push_back(*real);
    return true;
  }

  void add_package(const std::string& path) {
    const std::string name = file_name(path);
    found_.push_back({is_module_file(name) ? name.substr(0, name.find('.')) : name, path});
  }

  void add_line(const std::string& file, const std::string& line) {
    if (!starts_with(line, "import ") && !starts_with(line, "import\t")) {
      const std::string folder = given_path(trim(line));
      // Packages list folders of their own in case they are there, but an absolute one is someone's checkout.
      if (is_absolute(folder) && !files_.exists(folder)) lost_.push_back({file, folder});
      if (!folder.empty() && folder[0] != '#')
        add_source_folder(normal_path(is_absolute(folder) ? folder : join_path(parent_path(file), folder)));
      return;
    }
    for (const std::string& text : python_strings(line)) {
      if (is_absolute(text) && text != "/") add_source_folder(text);
    }
    const Strings code = words(line, " \t;,");
    if (code.size() > 1 && contains(code[1], "editable")) add_editable(file, code[1]);
  }

  // Its finder maps each package or module to a place, in the checkout, its build folder or the site.
  void add_editable(const std::string& file, const std::string& finder) {
    const std::string site = parent_path(file);
    Strings outside;
    bool has_any = false;
    for (const std::string& text : python_strings(files_.text_of(join_path(site, finder + ".py")))) {
      if (text == "/" || (!is_absolute(text) && !is_extension_file(text))) continue;
      const std::string place = has_drive(text)     ? normal_path(text)
                                : is_absolute(text) ? text
                                                    : join_path(site, given_path(text));
      const bool is_whole = files_.is_folder(place) || (is_extension_file(place) && files_.is_file(place));
      const Strings paths = file_name(place) == "__init__.py" ? Strings{parent_path(place)}
                            : is_whole                        ? Strings{place}
                            : ends_with(place, ".py")         ? Strings{}
                                                              : extension_files_at(files_, place);
      if (is_absolute(text)) {
        outside.push_back(place);
        has_any = has_any || files_.exists(place) || files_.exists(place + ".py") ||
                  any_of(paths, [this](const std::string& path) { return files_.exists(path); });
      }
      for (const std::string& path : paths) {
        const PythonPackage* known = package_holding(found_, path);
        if (known != nullptr) mapped_.insert(known->path);
        if (known != nullptr || !files_.exists(path)) continue;
        add_package(path);
        // meson-python's is a build folder, such as cp312.
        if (std::string_view name = finder; ends_with(name, "_editable_loader") && consume(name, "_"))
          found_.back().name = name.substr(0, name.rfind("_editable_loader"));
      }
    }
    if (!outside.empty() && !has_any) lost_.push_back({file, outside[0]});
  }

  const FileSearch& files_;
  Strings visited_;
  std::set<std::string> mapped_;  // packages in which a finder has a module, though another hides them
  std::vector<PythonPackage> found_;
  std::vector<LostPackages> lost_;
};

void add_users_site(const FileSearch& files, const PythonEnvironment& environment, PackageSearch& search) {
  if (environment.version.empty() || !variable_text(files.machine(), "PYTHONNOUSERSITE").empty()) return;
  if (const std::string data = variable_text(files.machine(), "APPDATA");
      environment.os == Os::windows && !data.empty())
    search.add_site(join_path(data, "Python/Python" + join(split(environment.version, '.'), "") + "/site-packages"));
  if (const std::string base = environment.interpreter.empty() ? "" : user_prefix(files); !base.empty())
    search.add_site(join_path(base, "lib/python" + environment.version + "/site-packages"));
}

}  // namespace

PythonPackages packages_of(const Machine& machine, const PythonEnvironment& environment, Faults& faults) {
  const FileSearch files(machine, faults);
  PackageSearch search(files);
  for (const std::string& folder : path_entries(machine, "PYTHONPATH"))
    search.add_source_folder(normal_path(absolute_path(machine, folder)));
  const std::string& prefix = environment.prefix;
  const bool is_venv = !prefix.empty() && files.exists(join_path(prefix, "pyvenv.cfg"));
  if (!is_venv) add_users_site(files, environment, search);
  for (const std::string& site : environment.sites) search.add_site(site);
  if (is_venv && lower(venv_setting(files, prefix, "include-system-site-packages")) == "true") {
    add_users_site(files, environment, search);
    const std::string home = venv_setting(files, prefix, "home");
    const std::string base = !is_absolute(home)              ? prefix
                             : environment.os == Os::windows ? resolved(machine, home)
                                                             : parent_path(resolved(machine, home));
    for (const std::string& site : sites_of_prefix(files, base, environment.version)) search.add_site(site);
  }
  return search.packages();
}

const PythonPackage* package_holding(const std::vector<PythonPackage>& packages, const std::string& folder) {
  return first_of(packages, [&folder](const PythonPackage& package) {
    return starts_with(join_path(folder, ""), join_path(package.path, ""));
  });
}

Strings python_strings(std::string_view code) {
  Strings texts;
  while (!code.empty()) {
    std::string_view line = consume_line(code);
    for (auto start = line.find_first_of("'\""); start != std::string_view::npos; start = line.find_first_of("'\"")) {
      const auto end = line.find(line[start], start + 1);
      if (end == std::string_view::npos) break;
      texts.emplace_back(line.substr(start + 1, end - start - 1));
      line.remove_prefix(end + 1);
    }
  }
  return texts;
}

}  // namespace rocmprobe
