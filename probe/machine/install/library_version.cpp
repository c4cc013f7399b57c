#include "machine/install/library_version.hpp"

#include "core/decode.hpp"
#include "core/limits.hpp"
#include "host/file_search.hpp"
#include "host/path.hpp"
#include "machine/install/version_text.hpp"

namespace rocmprobe {

void read_library_version(const FileSearch& files, InstalledLibrary& library) {
  const auto text_of = [&files](const std::string& path) { return decode_text(files.bytes_of(path)); };
  const auto take = [&library](const std::optional<Version>& version, const std::string& source, int parts) {
    if (library.version || !version) return;
    library.version = {*version, parts};
    library.version_source = source;
  };
  if (!library.package.empty()) {
    for (const std::string& path : files.find_paths(library.package, "*[Cc]onfig*[Vv]ersion.cmake"))
      take(version_in_cmake_package(text_of(path), Numbering::library), path, 3);
  }
  const std::string& name = library.name;
  for (const std::string& glob : {name + "/*version.h*", name + "/internal/*version.h", name + "-version.h"}) {
    if (library.version || library.include_dir.empty()) break;
    for (const std::string& path : files.find_paths(library.include_dir, glob))
      take(version_in_definitions(text_of(path), upper(name), Numbering::library), path, 3);
  }
  // Its third number is ROCm's version, if it has one. Other libraries' names have only that of their ABI.
  if (library.row == nullptr || !library.row->has_version_in_name || library.library.empty()) return;
  const std::string file = files.real_path(library.library).value_or(library.library);
  if (const auto numbers = numbers_after_so(file_name(file)); numbers && numbers->parts > 1)
    take(Version{numbers->version.major, numbers->version.minor}, file, 2);
}

}  // namespace rocmprobe
