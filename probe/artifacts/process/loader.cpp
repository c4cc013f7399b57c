#include "artifacts/process/loader.hpp"

#include <algorithm>
#include <set>

#include "artifacts/process/search_rules.hpp"
#include "host/files.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

struct Candidate {
  InstalledFilePtr file;
  std::string path;
  bool is_systems = false;  // nothing that the files or the environment say leads to it
};

bool is_program(const Dynamic& dynamic) { return !dynamic.interpreter.empty() && dynamic.soname.empty(); }

class Loader {
 public:
  Loader(InstalledFiles& files, Process process, Strings own_folders)
      : files_(files),
        process_(std::move(process)),
        own_folders_(std::move(own_folders)),
        starts_(process_.files.size()) {
    for (std::size_t i = 0; i < starts_; ++i) numbers_.emplace(process_.files[i].file.get(), i);
  }

  // Makes a library known by its names, as if it were loaded.
  void offer(const LoadedFile& loaded) {
    if (!loaded.file->dynamic.is_loadable) return;
    for (const std::string& name : {loader_name(*loaded.file), file_name(loaded.path)})
      offered_.emplace(name, Candidate{loaded.file, loaded.path});
  }

  void load_from(std::size_t start) {
    if (!followed_.insert(start).second) return;
    const Dynamic& dynamic = process_.files[start].file->dynamic;
    if (!dynamic.is_loadable) return;
    begin(start);
    for (std::vector<std::size_t> queue{start}; !queue.empty(); queue.erase(queue.begin())) {
      const std::size_t user = queue.front();
      Strings names = user == start && !process_.is_folder ? preloads() : Strings{};
      const std::size_t preloaded = names.size();
      append(names, process_.files[user].file->dynamic.needed);
      const std::vector<Strings> places = places_for(user);
      for (std::size_t i = 0; i < names.size(); ++i) {
        Dependency need = resolve(names[i], user, places);
        if (need.file && followed_.insert(*need.file).second) queue.push_back(*need.file);
        if (need.file || i >= preloaded) process_.files[user].needs.push_back(std::move(need));
      }
    }
  }

  Process finish() { return std::move(process_); }

 private:
  [[nodiscard]] Strings preloads() const { return words(variable_text(files_.machine(), "LD_PRELOAD"), " :"); }

  void begin(std::size_t start) {
    const InstalledFile& file = *process_.files[start].file;
    start_ = start;
    const auto key = std::pair(file.dynamic.machine, file.dynamic.interpreter);
    if (systems_.count(key) == 0) systems_.emplace(key, system_folders(files_.machine(), file.dynamic));
    system_ = &systems_.at(key);
    loaded_names_.clear();
    if (!file.dynamic.soname.empty()) loaded_names_.emplace(file.dynamic.soname, start);
    if (!process_.is_folder && is_program(file.dynamic) && files_.at(system_->interpreter).error())
      process_.missing_interpreter = system_->interpreter;
  }

  // The kernel resolves a program's links, and the loader leaves a library's.
  [[nodiscard]] std::string origin_of(std::size_t number) const {
    const LoadedFile& loaded = process_.files[number];
    return parent_path(is_program(loaded.file->dynamic) ? loaded.file->location : loaded.path);
  }

  Strings existing(std::string_view list, std::size_t owner) {
    Strings folders;
    for (const std::string& folder : expand_folders(list, origin_of(owner), *system_)) {
      const auto [known, is_new] = is_folder_.emplace(folder, false);
      // The loader passes over one that it cannot look at.
      if (is_new)
        known->second = look_at(files_.machine(), folder).or_absent().value_or(FileStatus{}).kind == FileKind::folder;
      if (known->second) folders.push_back(folder);
    }
    return folders;
  }

  // The lists that come before the system's.
  std::vector<Strings> places_for(std::size_t user) {
    const Dynamic& dynamic = process_.files[user].file->dynamic;
    std::vector<Strings> lists;
    for (std::optional<std::size_t> at = user; at && !dynamic.runpath; at = process_.files[*at].loader) {
      if (const auto& rpath = process_.files[*at].file->dynamic.rpath) lists.push_back(existing(*rpath, *at));
    }
    lists.push_back(existing(join(split(variable_text(files_.machine(), "LD_LIBRARY_PATH"), ';'), ":"), start_));
    lists.push_back(existing(dynamic.runpath.value_or(""), user));
    lists.push_back(own_folders_);
    return lists;
  }

  // The loader passes over another machine's file, and one that it may not open. At any other that is no library, it
  // gives up.
  std::optional<Candidate> try_path(const std::string& path, Dependency& need) {
    const Found<InstalledFilePtr>& found = files_.at(path);
    if (found.error()) {
      if (found.fault() && !need.near_miss) need.near_miss = {NearMiss::unreadable, path, found.fault()};
      return std::nullopt;
    }
    const InstalledFilePtr& file = *found;
    if (file->problem || !file->is_elf || file->dynamic.machine == process_.files[start_].file->dynamic.machine)
      return Candidate{file, path};
    if (!need.near_miss) need.near_miss = {NearMiss::for_another_machine, path};
    return std::nullopt;
  }

  std::optional<Candidate> try_folders(const Strings& folders, Dependency& need) {
    for (const std::string& folder : folders) {
      const std::string path = join_path(folder, need.name);
      if (auto found = try_path(path, need)) return found;
      // A loop of links ends the search of this list.
      if (files_.at(path).error() == std::errc::too_many_symbolic_link_levels) break;
    }
    return std::nullopt;
  }

  std::optional<Candidate> search_system(bool skips_defaults, Dependency& need) {
    const auto is_allowed = [&](const std::string& path) {
      const auto holds_it = [&path](const std::string& folder) {
        return starts_with(join_path(path, ""), folder + "/");
      };
      return !skips_defaults || none_of(system_->defaults, holds_it);
    };
    Strings paths;
    if (const auto& cache = system_->cache) {
      for (auto [at, end] = cache->equal_range(need.name); at != end; ++at) paths.push_back(at->second);
    } else {
      for (const std::string& folder : system_->configured) paths.push_back(join_path(folder, need.name));
    }
    for (const std::string& folder : system_->defaults) paths.push_back(join_path(folder, need.name));
    for (const std::string& path : paths) {
      if (auto found = is_allowed(path) ? try_path(path, need) : std::nullopt)
        return Candidate{found->file, path, true};
    }
    for (const std::string& folder : system_->configured) {
      const std::string path = join_path(folder, need.name);
      if (!need.near_miss && is_allowed(path) && !files_.at(path).error())
        need.near_miss = {NearMiss::not_in_cache, path};
    }
    return std::nullopt;
  }

  std::optional<Candidate> search(std::size_t user, const std::vector<Strings>& places, Dependency& need) {
    if (contains(need.name, "/")) return try_path(expand_tokens(need.name, origin_of(user), *system_), need);
    if (const auto& loader = files_.at(system_->interpreter); !loader.error() && (*loader)->dynamic.soname == need.name)
      return Candidate{*loader, system_->interpreter};
    for (const Strings& folders : places) {
      if (auto found = try_folders(folders, need)) return found;
    }
    return search_system(process_.files[user].file->dynamic.skips_default_folders, need);
  }

  // Of several, the one whose path is most like that of the file that needs it.
  [[nodiscard]] std::optional<Candidate> offered(const std::string& name, std::size_t user) const {
    const LoadedFile& loaded = process_.files[user];
    std::optional<Candidate> best;
    std::ptrdiff_t longest = -1;
    for (auto [at, end] = offered_.equal_range(name); at != end; ++at) {
      const std::string& path = at->second.path;
      const auto shared =
          std::mismatch(path.begin(), path.end(), loaded.path.begin(), loaded.path.end()).first - path.begin();
      if (at->second.file->dynamic.machine != loaded.file->dynamic.machine || shared <= longest) continue;
      best = at->second;
      longest = shared;
    }
    return best;
  }

  std::size_t number_of(const Candidate& found, std::size_t user) {
    const auto [at, is_new] = numbers_.emplace(found.file.get(), process_.files.size());
    if (is_new) {
      const bool is_plain = normal_path(found.path) == found.path;
      process_.files.push_back(
          {found.file, absolute_path(files_.machine(), found.path), is_plain ? found.path : found.file->location});
      if (process_.is_folder) offer(process_.files.back());
    }
    if (followed_.count(at->second) == 0) process_.files[at->second].loader = user;
    return at->second;
  }

  // Whether the search leads some file of the folder to this one, as it leads PyTorch's to its own rocBLAS.
  bool is_reached(std::size_t member, const std::string& name) {
    const auto [known, is_new] = reached_.emplace(member, false);
    for (std::size_t user = 0; is_new && user < starts_ && !known->second; ++user) {
      if (!is_member(process_.files[user].file->dynamic.needed, name)) continue;
      Dependency need{name};
      const auto found = search(user, places_for(user), need);
      known->second = found && found->file == process_.files[member].file;
    }
    return known->second;
  }

  std::optional<std::size_t> find(std::size_t user, const std::vector<Strings>& places, Dependency& need) {
    if (const auto loaded = loaded_names_.find(need.name); loaded != loaded_names_.end()) return loaded->second;
    auto found = search(user, places, need);
    const auto known = found ? numbers_.find(found->file.get()) : numbers_.end();
    if (process_.is_folder && (known == numbers_.end() || known->second >= starts_)) {
      const auto own = offered(need.name, user);
      const auto member = own ? numbers_.find(own->file.get()) : numbers_.end();
      const bool comes_first = found && own && member != numbers_.end() && member->second < starts_ &&
                               uses_hip(*own->file) && !is_program(process_.files[start_].file->dynamic) &&
                               (found->is_systems || is_reached(member->second, need.name));
      if (own && (!found || comes_first)) found = own;
    }
    if (!found) return std::nullopt;
    const std::size_t number = number_of(*found, user);
    loaded_names_.emplace(need.name, number);
    if (!found->file->dynamic.soname.empty()) loaded_names_.emplace(found->file->dynamic.soname, number);
    return number;
  }

  Dependency resolve(const std::string& name, std::size_t user, const std::vector<Strings>& places) {
    Dependency need{name};
    need.file = find(user, places, need);
    if (!need.file) return need;
    need.near_miss.reset();
    // The loader only warns of a library that defines no versions at all.
    const Strings& defined = process_.files[*need.file].file->dynamic.versions;
    for (const auto& [library, version] : process_.files[user].file->dynamic.version_needs) {
      if (library == name && !defined.empty() && !is_member(defined, version)) need.missing_versions.push_back(version);
    }
    return need;
  }

  InstalledFiles& files_;
  Process process_;
  Strings own_folders_;
  std::size_t starts_;
  std::map<const InstalledFile*, std::size_t> numbers_;
  std::set<std::size_t> followed_;
  std::multimap<std::string, Candidate> offered_;
  std::map<std::string, bool> is_folder_;
  std::map<std::size_t, bool> reached_;
  std::map<std::pair<std::uint64_t, std::string>, SystemFolders> systems_;
  // Of the starting point that is being followed.
  std::size_t start_ = 0;
  const SystemFolders* system_ = nullptr;
  std::map<std::string, std::size_t> loaded_names_;
};

}  // namespace

Process load_file(InstalledFiles& files, const std::string& path, const Strings& own_folders) {
  const Found<InstalledFilePtr>& found = files.at(path);
  const InstalledFilePtr file = !found.error()
                                    ? *found
                                    : std::make_shared<InstalledFile>(InstalledFile{
                                          path, {}, {}, {}, Unreadable{found.why_not(path), "check the path"}});
  Loader loader(files, {path, false, {{file, absolute_path(files.machine(), path), path}}}, own_folders);
  loader.load_from(0);
  return loader.finish();
}

Process load_together(InstalledFiles& files, const std::string& name, std::vector<LoadedFile> members,
                      const std::vector<Process>& beside) {
  std::set<std::string> needed;
  for (const LoadedFile& member : members)
    needed.insert(member.file->dynamic.needed.begin(), member.file->dynamic.needed.end());
  Loader loader(files, {name, true, members}, {});
  for (const LoadedFile& member : members) loader.offer(member);
  for (const Process& process : beside) {
    for (const LoadedFile& loaded : process.files) loader.offer(loaded);
  }
  // A library may count on the RPATH of the file that needs it, so that file goes first.
  for (const bool is_needed : {false, true}) {
    for (std::size_t i = 0; i < members.size(); ++i) {
      if ((needed.count(loader_name(*members[i].file)) > 0) == is_needed) loader.load_from(i);
    }
  }
  return loader.finish();
}

}  // namespace rocmprobe
