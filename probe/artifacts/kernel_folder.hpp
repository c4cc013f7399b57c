// The folders in which libraries such as rocBLAS keep their kernels.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "artifacts/artifact.hpp"
#include "core/library_table.hpp"

namespace rocmprobe {

struct KernelFolder {
  // Why its library looks there.
  enum Origin { library, variable, lost_library };

  const LibraryRow* owner = nullptr;
  std::string name;  // as it is shown
  Strings files{};   // their paths in it, sorted. A GPU's subfolder may be listed too, with a slash at its end
  // What one of them holds: nullptr if that is neither GPU code nor an index, and nothing if it is ignored.
  std::function<std::optional<const Artifact*>(const std::string& file)> read{};
  bool is_there = true;
  bool is_ignored = false;              // as a whole
  std::optional<Unreadable> problem{};  // why it cannot be listed
  // Names in it that lead nowhere, or are subfolders that cannot be entered.
  std::map<std::string, Unreadable> out_of_reach{};
  std::vector<std::size_t> binaries{};  // in the inventory, if it has the folder's files
  std::size_t root = 0;                 // all three as for a binary
  std::string path{};                   // with a slash at its end
  std::size_t runtime = 0;
  LibraryRole role{};
  Origin origin = library;
};

inline Unreadable link_to_nowhere() { return {"is a link that leads nowhere", "restore its target, or remove it"}; }

// Whether a file of this name is a Tensile index, for one GPU or for all. A lazy one names further files.
bool has_index_name(std::string_view path);
bool has_lazy_index_name(std::string_view path);
// Whether it is an index or one of its parts, in MessagePack.
bool has_tensile_data_name(std::string_view path);

// A file's place in a kernel folder, by its path.
struct KernelPlace {
  std::string folder;  // empty, or with a slash at its end
  std::string file;
};
// Such as gfx942, gfx90a-xnack+, or gfx1250v0 for an early stepping. A subfolder of that name belongs to the folder
// above it.
bool is_subfolder_name(std::string_view name);
KernelPlace kernel_place(std::string_view path);
// Adds the file's folder, if that is named as a kernel folder is, or the file is an index. `path` lies below `place`.
void note_kernel_folder(const std::string& place, const std::string& path, std::set<std::string>& folders);
// The library whose folder this is by its name, as rocblas/library and rocblas/5/library are. Else nullptr.
const LibraryRow* owner_by_name(std::string_view folder);
// The same for a folder of any name that holds an index.
const LibraryRow* owner_of(std::string_view folder, const Strings& files);
// Whether the library whose file has this name looks in a folder that is named for `version`, as Debian's are.
bool looks_in_version(const LibraryRow& library, std::string_view file, std::string_view version);
// Whether a link of this path may stand for a kernel folder, or for a folder on the way to one.
bool may_lead_to_kernel_folder(std::string_view path);

}  // namespace rocmprobe
