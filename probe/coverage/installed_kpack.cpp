#include "coverage/installed_kpack.hpp"

#include "artifacts/kpack_links.hpp"
#include "coverage/runtime.hpp"

namespace rocmprobe {
namespace {

// The loader takes the paths in its variables as they are.
void follow_kpack_variables(const RuntimeSettings& settings, Binary& library) {
  Strings& paths = library.contents.kpack_reference->search_paths;
  Strings named = settings.only_kpack_archives.empty() ? settings.first_kpack_archives : settings.only_kpack_archives;
  erase_where(named, [](const std::string& path) { return contains(path, "@GFXARCH@"); });
  if (settings.only_kpack_archives.empty()) append(named, paths);
  paths = std::move(named);
  library.kpack.follows_variables = true;
}

}  // namespace

void link_installed_kpack(const Machine& machine, ReadDepth depth, Binaries& binaries) {
  const RuntimeSettings settings = runtime_settings(machine);
  const std::size_t count = binaries.size();
  Strings read;
  bool are_all_read = true;
  for (std::size_t i = 0; i < count; ++i) {
    if (!binaries[i].contents.kpack_reference) continue;
    follow_kpack_variables(settings, binaries[i]);
    Faults faults;
    const Strings paths =
        find_kpack_files({machine, faults}, binaries[i].location, *binaries[i].contents.kpack_reference);
    if (!faults.empty()) {
      binaries[i].problems.push_back(
          {"keeps its GPU code in kpack archives, and " + describe(faults[0]), fault_fix(faults[0])});
      are_all_read = false;
    }
    for (const std::string& path : paths) {
      if (is_member(read, path)) continue;
      read.push_back(path);
      const auto archive = read_artifact(machine, resolved(machine, path), {false, depth.hidden_arguments});
      Binary& added =
          binaries.emplace_back(Binary{path, binaries[i].root, {""}, path, archive ? archive->contents : Contents{}});
      if (!archive || !archive->problem) continue;
      added.problems.push_back(*archive->problem);
      are_all_read = false;
    }
  }
  link_kpack_archives(binaries, are_all_read);
}

}  // namespace rocmprobe
