#include "artifacts/process/installed_files.hpp"

#include <algorithm>

#include "artifacts/file_names.hpp"
#include "artifacts/recognise.hpp"
#include "artifacts/tree.hpp"
#include "bytes/stores.hpp"
#include "core/library_table.hpp"
#include "formats/gpu_code/bundle.hpp"
#include "formats/host_code/elf.hpp"
#include "formats/host_code/elf_file.hpp"
#include "host/input_file.hpp"
#include "host/path.hpp"

namespace rocmprobe {
namespace {

bool may_be_loaded(std::string_view head, std::string_view path) {
  const bool is_named_so = has_binary_name(path) && (contains(file_name(path), ".so") || ends_with(path, "co"));
  return starts_with(head, elf_magic) || starts_with(head, bundle_magic) ||
         starts_with(head, compressed_bundle_magic) || is_named_so;
}

bool needs_only_lists(ReadDepth depth) { return !depth.kernels && !depth.hidden_arguments; }

// They are plain strings in the runtime.
Strings comgr_names_in(const Span& bytes) {
  constexpr std::string_view start = "libamd_comgr.so";
  constexpr std::size_t most = 8;
  Strings names;
  for (auto at = find_bytes(bytes, start); at && names.size() < most; at = find_bytes(bytes, start, *at + 1)) {
    const std::string text = bytes.peek(*at, 64);
    const auto end = text.find_first_not_of(".0123456789", start.size());
    if (end != std::string::npos && text[end] == '\0' && text[end - 1] != '.') names.push_back(text.substr(0, end));
  }
  return names;
}

void read_loadable(const std::string& host_location, ReadDepth depth, InstalledFile& file) {
  FileBytes store(host_location, {});
  const Span bytes = store.span();
  Input input(bytes);
  const Format& format = recognise(input, file.location);
  file.is_elf = format.name == "elf";
  file.is_loose_code = file.is_elf ? is_amdgpu_elf(input.head()) : contains(format.name, "bundle");
  if (file.is_elf ? is_debug_file(bytes) : !file.is_loose_code) return;
  if (file.is_elf) file.dynamic = read_dynamic(bytes);
  if (is_hip_runtime(loader_name(file)) && none_of(file.dynamic.needed, is_comgr))
    file.opened_names = comgr_names_in(bytes);
  // No program loads an object file.
  if (!file.dynamic.is_loadable && !file.is_loose_code) return;
  UnpackBudget budget(bytes.size());
  file.contents = format.read(bytes, {depth.kernels, budget, needs_only_lists(depth), depth.hidden_arguments});
}

}  // namespace

bool is_comgr(std::string_view path) { return library_stem(path) == "amd_comgr"; }

bool is_beneath_hip(std::string_view path) { return is_comgr(path) || library_stem(path) == "hsa-runtime64"; }

bool uses_hip(const InstalledFile& file) {
  return concerns_gpu_code(file.contents) || is_of_rocm(loader_name(file)) || any_of(file.dynamic.needed, is_of_rocm);
}

std::string loader_name(const InstalledFile& file) {
  return file.dynamic.soname.empty() ? file_name(file.location) : file.dynamic.soname;
}

std::shared_ptr<const Artifact> read_artifact(const Machine& machine, const std::string& location, ReadDepth depth) {
  return read_one_file(machine.sysroot + location,
                       {depth.kernels, {}, needs_only_lists(depth), depth.hidden_arguments});
}

InstalledFilePtr read_installed(const Machine& machine, const std::string& location, const FileStatus& status,
                                ReadDepth depth) {
  auto file = std::make_shared<InstalledFile>(InstalledFile{location, status.identity});
  const std::string path = machine.sysroot + location;
  std::string head(std::min<std::uint64_t>(status.size, bundle_magic.size()), '\0');
  // Most files of an environment take only this look.
  if (status.kind == FileKind::file && !head.empty()) {
    const InputFile opened(path);
    if (!opened.error() && !opened.read(0, head.data(), head.size()) && !may_be_loaded(head, location)) return file;
  } else if (status.kind == FileKind::file && !may_be_loaded(head, location)) {
    return file;
  }
  try {
    if (status.kind == FileKind::folder) throw Unreadable{"is a folder", "remove it, or put the library in its place"};
    read_loadable(path, depth, *file);
  } catch (const Unreadable& unreadable) {
    file->problem = unreadable;
  } catch (const OverBudget&) {
    file->problem = over_unpacking_limit();
  }
  return file;
}

const Found<InstalledFilePtr>& InstalledFiles::at(const std::string& path) {
  if (const auto asked = by_path_.find(path); asked != by_path_.end()) return asked->second;
  const Found<FileStatus> status = look_at(machine_, path);
  if (status.error()) return by_path_.try_emplace(path, status.error(), status.fault()).first->second;
  const std::string location = resolved(machine_, path);
  const auto known = by_location_.find(location);
  const InstalledFilePtr file =
      known != by_location_.end() ? known->second : keep(read_installed(machine_, location, *status, depth_));
  return by_path_.emplace(path, file).first->second;
}

Faults InstalledFiles::faults() const {
  Faults all;
  for (const auto& asked : by_path_) {
    if (const auto& fault = asked.second.fault()) all.push_back(*fault);
  }
  return all;
}

InstalledFilePtr InstalledFiles::keep(const InstalledFilePtr& file) {
  return by_location_.emplace(file->location, file).first->second;
}

}  // namespace rocmprobe
