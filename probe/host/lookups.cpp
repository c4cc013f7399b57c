#include "host/lookups.hpp"

#include <dirent.h>
#include <sys/stat.h>

#include <cstdlib>
#include <memory>

#include "host/error.hpp"
#include "host/glob.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

// Not fs::symlink_status(), which takes longer to split the path than the kernel takes to answer.
EntryMode ask_mode(const std::string& path) {
  struct stat status {};
  if (lstat(path.c_str(), &status) != 0) return {0, last_error()};
  return {status.st_mode, {}};
}

ResolvedPath ask_real_path(const std::string& path) {
  const std::unique_ptr<char, void (*)(void*)> real(realpath(path.c_str(), nullptr), std::free);
  return real ? ResolvedPath{real.get(), {}} : ResolvedPath{{}, last_error()};
}

// Not fs::directory_iterator: it uses openat(), and so bypasses a preloaded library that redirects /sys, as the
// simulated driver does.
Listing ask_names(const std::string& path) {
  DIR* folder = opendir(path.c_str());
  if (folder == nullptr) return {{}, last_error()};
  Listing listing;
  // Only errno tells a failure from the end.
  for (errno = 0; const dirent* entry = readdir(folder); errno = 0) {
    if (const std::string_view name = entry->d_name; name != "." && name != "..") listing.names.emplace_back(name);
  }
  listing.error = last_error();
  closedir(folder);
  return listing;
}

template <class Answer>
const Answer& ask_once(std::map<std::string, Answer>& answers, const std::string& path,
                       Answer (*ask)(const std::string& path)) {
  const auto [place, is_new] = answers.try_emplace(path);
  if (is_new) place->second = ask(path);
  return place->second;
}

// As most paths are, and a search has looked at most of their folders before.
bool is_already_real(const Machine& machine, const std::string& path) {
  if (!is_absolute(path) || contains(path + "/", "//") || contains(path, "/.")) return false;
  for (std::size_t end = 0; end != std::string::npos;) {
    end = path.find('/', end + 1);
    const auto [mode, error] = look_up_mode(machine, path.substr(0, end));
    if (error || S_ISLNK(mode)) return false;
  }
  return true;
}

Listing matching(const Listing& all, const std::string& glob) {
  Listing some{{}, all.error};
  for (const std::string& name : all.names) {
    if (matches_glob(name, glob)) some.names.push_back(name);
  }
  return some;
}

}  // namespace

EntryMode look_up_mode(const Machine& machine, const std::string& path) {
  return machine.lookups != nullptr ? ask_once(machine.lookups->modes, path, ask_mode) : ask_mode(path);
}

ResolvedPath look_up_real_path(const Machine& machine, const std::string& path) {
  return machine.lookups != nullptr && is_already_real(machine, path) ? ResolvedPath{path, {}} : ask_real_path(path);
}

Listing look_up_names(const Machine& machine, const std::string& path, const std::string& glob) {
  if (machine.lookups == nullptr) return matching(ask_names(path), glob);
  return matching(ask_once(machine.lookups->listings, path, ask_names), glob);
}

}  // namespace rocmprobe
