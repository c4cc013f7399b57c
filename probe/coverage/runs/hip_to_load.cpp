#include "coverage/runs/hip_to_load.hpp"

#include <set>

#include "artifacts/process/search_rules.hpp"
#include "core/library_table.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

// Each comes after those that it needs.
void add_needed_libraries(const Process& process, std::size_t user, std::set<std::size_t>& seen,
                          std::vector<LibraryToLoad>& libraries) {
  for (const Dependency& need : process.files[user].needs) {
    if (!need.file || !seen.insert(*need.file).second) continue;
    add_needed_libraries(process, *need.file, seen, libraries);
    libraries.push_back({need.name, process.files[*need.file].path});
  }
}

// HIP may ask for comgr only as it starts, and then gets one that the process already has. One that only lies in a
// folder counts if HIP lies there too. Of several, it is taken to be the one nearest to HIP.
std::optional<std::size_t> comgr_of(const Process& process, const LoadedFile& runtime) {
  const std::string& hip = runtime.path;
  const bool is_hip_in_folder = process.is_folder && starts_with(runtime.name, join_path(process.name, ""));
  std::optional<std::size_t> nearest;
  std::ptrdiff_t longest = -1;
  for (std::size_t i = 0; i < process.files.size(); ++i) {
    const LoadedFile& loaded = process.files[i];
    if (library_stem(loader_name(*loaded.file)) != "amd_comgr" || any_of(loaded.needs, is_broken)) continue;
    if (!loaded.loader && !is_hip_in_folder) continue;
    const auto shared =
        std::mismatch(hip.begin(), hip.end(), loaded.path.begin(), loaded.path.end()).first - hip.begin();
    if (shared <= longest) continue;
    nearest = i;
    longest = shared;
  }
  return nearest;
}

std::string origin_folder(const LoadedFile& loaded) {
  const Dynamic& dynamic = loaded.file->dynamic;
  return parent_path(!dynamic.interpreter.empty() && dynamic.soname.empty() ? loaded.file->location : loaded.path);
}

// Where the loader would look for a library that HIP asks for by name, after HIP's own RPATH: in the RPATH of each file
// that led to HIP, and then in LD_LIBRARY_PATH, whose $ORIGIN is the program's.
Strings folders_lent_to_hip(const Machine& machine, const Process& process, std::size_t runtime) {
  std::vector<const LoadedFile*> chain;
  for (auto at = process.files[runtime].loader; at; at = process.files[*at].loader)
    chain.push_back(&process.files[*at]);
  const LoadedFile& start = chain.empty() ? process.files[runtime] : *chain.back();
  const SystemFolders system = system_folders(machine, start.file->dynamic);
  Strings folders;
  for (const LoadedFile* loader : chain) {
    if (const auto& rpath = loader->file->dynamic.rpath; rpath && !process.files[runtime].file->dynamic.runpath)
      append(folders, expand_folders(*rpath, origin_folder(*loader), system));
  }
  const std::string users = join(split(variable_text(machine, "LD_LIBRARY_PATH"), ';'), ":");
  append(folders, expand_folders(users, origin_folder(start), system));
  return folders;
}

}  // namespace

HipToLoad hip_to_load(const Machine& machine, const Process& process, std::size_t runtime) {
  HipToLoad hip{process.files[runtime].path};
  std::set<std::size_t> seen{runtime};
  add_needed_libraries(process, runtime, seen, hip.first);
  const auto is_comgr = [](const LibraryToLoad& library) { return library_stem(library.name) == "amd_comgr"; };
  if (const auto comgr = comgr_of(process, process.files[runtime]); comgr && none_of(hip.first, is_comgr)) {
    add_needed_libraries(process, *comgr, seen, hip.first);
    hip.first.push_back({loader_name(*process.files[*comgr].file), process.files[*comgr].path});
  }
  if (const Strings folders = folders_lent_to_hip(machine, process, runtime); !folders.empty())
    hip.variables.push_back("LD_LIBRARY_PATH=" + join(folders, ":"));
  return hip;
}

}  // namespace rocmprobe
