#include "coverage/folder_fit.hpp"

#include <algorithm>

#include "core/arch.hpp"
#include "core/arch_names.hpp"

namespace rocmprobe {
namespace {

// One GPU's view of a Tensile folder.
struct TensileView {
  const KernelFolder& folder;
  const TargetId& gpu;
  const Runtime& runtime;
  std::string label;   // the architecture in its files' names
  std::string prefix;  // its subfolder, if it has one
  FolderFit result;
};

Strings files_beginning(const KernelFolder& folder, const std::string& start) {
  Strings files;
  for (auto at = std::lower_bound(folder.files.begin(), folder.files.end(), start);
       at != folder.files.end() && starts_with(*at, start); ++at)
    files.push_back(*at);
  return files;
}

// With the links that lead nowhere last, since a file that is there may do.
Strings names_beginning(const KernelFolder& folder, const std::string& start) {
  Strings names = files_beginning(folder, start);
  for (auto at = folder.out_of_reach.lower_bound(start);
       at != folder.out_of_reach.end() && starts_with(at->first, start); ++at)
    names.push_back(at->first);
  return names;
}

Strings subfolder_names(const TargetId& gpu, const std::string& label) {
  return {label + (gpu.xnack == FeatureState::on ? "-xnack+" : "-xnack-"), label};
}

// What the GPU lacks may lie in a subfolder of its own that is out of reach.
template <class Test>
FolderFit unless_out_of_reach(const FolderFit& lack, const KernelFolder& folder, Test is_for_gpu) {
  for (const auto& [name, problem] : folder.out_of_reach) {
    if (is_for_gpu(name)) return {FolderFit::unread, name, 0, problem};
  }
  return lack;
}

bool is_listed(const KernelFolder& folder, const std::string& name) {
  return std::binary_search(folder.files.begin(), folder.files.end(), name) || folder.out_of_reach.count(name) > 0;
}

std::optional<std::string> data_file(const TensileView& view, const std::string& stem) {
  for (const char* extension : {".dat", ".dat.zlib"}) {
    if (std::string name = view.prefix + stem + extension; is_listed(view.folder, name)) return name;
  }
  return std::nullopt;
}

// A build reads one format, so an index in YAML hides none in the usual one.
std::optional<std::string> index_for(const TensileView& view) {
  const Strings stems{"TensileLibrary_lazy_" + view.label, "TensileLibrary_" + view.label, "TensileLibrary"};
  for (const std::string& stem : stems) {
    if (auto index = data_file(view, stem)) return index;
  }
  for (const std::string& stem : stems) {
    if (std::string name = view.prefix + stem + ".yaml"; is_listed(view.folder, name)) return name;
  }
  return std::nullopt;
}

void note_unread(TensileView& view, const std::string& name, const Unreadable& problem) {
  if (view.result.lack == FolderFit::nothing) view.result = {FolderFit::unread, name, 0, problem};
}

// Notes a file that cannot be read. Nothing for that, and for one that is ignored: neither is a gap.
std::optional<const Artifact*> read_in(TensileView& view, const std::string& name) {
  if (const auto dead = view.folder.out_of_reach.find(name); dead != view.folder.out_of_reach.end()) {
    note_unread(view, name, dead->second);
    return std::nullopt;
  }
  const auto file = view.folder.read(name);
  if (!file || *file == nullptr || !(*file)->problem) return file;
  note_unread(view, name, *(*file)->problem);
  return std::nullopt;
}

// Names prove little, since people link one architecture's files to another's.
bool holds_code(TensileView& view, const std::string& name) {
  const auto file = read_in(view, name);
  if (!file || *file == nullptr) return !file;
  if (best_match(targets_in((*file)->contents.bundles), view.gpu, view.runtime) == Match::none) return false;
  view.result.loading = worse_of(view.result.loading, loading_of((*file)->contents, view.gpu, view.runtime));
  return true;
}

// Whether a file that begins with `start` has code for the GPU. If `is_whole`, only an architecture may follow that.
bool has_code_file(TensileView& view, const std::string& start, bool is_whole) {
  const Strings names = names_beginning(view.folder, view.prefix + start);
  return any_of(names, [&](const std::string& name) {
    const ArchInName rest = find_arch_in_name(std::string_view(name).substr(view.prefix.size() + start.size()));
    const bool is_code =
        is_whole ? is_member({".co", ".hsaco", "_*.co", "_*.hsaco", "-xnack+.hsaco", "-xnack-.hsaco"}, rest.pattern)
                 : ends_with(name, ".co") || ends_with(name, ".hsaco");
    const bool is_for_gpu = rest.processor.empty() || rest.processor == view.label;
    return is_code && is_for_gpu && holds_code(view, name);
  });
}

std::optional<FolderFit> lacking_parts(TensileView& view, const Strings& parts) {
  std::optional<FolderFit> first;
  const auto note_lack = [&first](FolderFit::Lack lack, const std::string& part) {
    if (first) {
      ++first->more_files;
    } else {
      first = {lack, part};
    }
  };
  for (const std::string& part : parts) {
    if (const auto data = data_file(view, part)) {
      read_in(view, *data);
    } else {
      note_lack(FolderFit::part_data, part);
    }
    if (!has_code_file(view, part, true)) note_lack(FolderFit::part_code, part);
  }
  return first;
}

// Why an index that names no parts leaves it open whether the folder is whole.
std::optional<Unreadable> doubt_about(const std::string& index, const std::string& label, bool has_library_code) {
  if (ends_with(index, ".yaml")) {
    return Unreadable{"is an index in YAML, which rocmprobe does not read, and nor do the usual builds of its library",
                      "build the library with Tensile_LIBRARY_FORMAT=msgpack, or try it on the GPU"};
  }
  // It has all the data itself. A GPU has one file of assembly kernels, unless all of its kernels are from source,
  // as RDNA1's always are.
  if (has_lazy_index_name(index) || has_library_code || are_of_one_generation(label, "gfx1010")) return std::nullopt;
  return Unreadable{"does not list its files, and may need a TensileLibrary_" + label + ".co that is not there",
                    "restore that file if the build made one; else try the library on the GPU"};
}

// Not every version has these, so one that is absent is no gap.
void check_shared_code(TensileView& view) {
  for (const std::string& shared : words(view.folder.owner->folder.shared_code)) {
    const std::string name = is_listed(view.folder, view.prefix + shared) ? view.prefix + shared : shared;
    if (!is_listed(view.folder, name) || holds_code(view, name) || view.result.lack != FolderFit::nothing) continue;
    view.result.lack = FolderFit::shared_code;
    view.result.file = name;
  }
}

FolderFit indexed_fit(TensileView& view, const std::string& index) {
  const auto read = read_in(view, index);
  const Strings parts = read && *read != nullptr ? (*read)->contents.index_parts : Strings{};
  if (auto lacking = lacking_parts(view, parts)) return *lacking;
  const bool has_library_code = !parts.empty() || has_code_file(view, "TensileLibrary", false);
  const bool has_source_kernels = has_code_file(view, "Kernels.so", false);
  if (!has_library_code && !has_source_kernels) return {FolderFit::code};
  if (const auto doubt = read ? doubt_about(index, view.label, has_library_code) : std::nullopt)
    note_unread(view, index, *doubt);
  // The library starts without this one, and fails in the calls that need it.
  if (!has_source_kernels && view.result.lack == FolderFit::nothing) view.result.lack = FolderFit::source_kernels;
  check_shared_code(view);
  return view.result;
}

FolderFit fit_in_place(TensileView view, const Strings& subfolders) {
  if (const auto index = index_for(view)) return indexed_fit(view, *index);
  return unless_out_of_reach({FolderFit::index, view.prefix + "TensileLibrary_lazy_" + view.gpu.processor + ".dat"},
                             view.folder, [&](const std::string& name) { return is_member(subfolders, name); });
}

FolderFit labelled_fit(const KernelFolder& folder, const TargetId& gpu, const Runtime& runtime,
                       const std::string& label) {
  const Strings subfolders = subfolder_names(gpu, label);
  const std::string* own =
      first_of(subfolders, [&](const std::string& name) { return !files_beginning(folder, name + "/").empty(); });
  if (folder.origin == KernelFolder::variable && !folder.owner->folder.enters_named_one) {
    FolderFit flat = fit_in_place({folder, gpu, runtime, label, "", {}}, {});
    if (flat.lack == FolderFit::index && own != nullptr) flat.lack = FolderFit::index_below;
    return flat;
  }
  FolderFit fit = fit_in_place({folder, gpu, runtime, label, own != nullptr ? *own + "/" : "", {}}, subfolders);
  // An early stepping has the GPU's name too, and gets a subfolder such as gfx1250v0 if there is one.
  Strings steppings;
  for (const std::string& file : files_beginning(folder, gpu.processor + "v"))
    add_distinct(steppings, file.substr(0, file.find('/') + 1));
  for (const std::string& prefix : steppings) {
    if (fit.lack == FolderFit::nothing && !prefix.empty())
      fit = fit_in_place({folder, gpu, runtime, label, prefix, {}}, {});
  }
  return fit;
}

// A release looks only for files that are named for the GPU, but a library that was patched to build these may not.
std::optional<FolderFit> generic_doubt(const KernelFolder& folder, const TargetId& gpu, const Runtime& runtime) {
  const Arch* arch = find_arch(gpu.processor);
  if (arch == nullptr || arch->generic.empty()) return std::nullopt;
  const std::string generic(arch->generic);
  if (serves(labelled_fit(folder, gpu, runtime, generic)) == Truth::no) return std::nullopt;
  return FolderFit{FolderFit::unread,
                   {},
                   0,
                   {"has an index for " + generic + " and none for " + gpu.processor + ", and only a patched " +
                        std::string(folder.owner->title) + " reads that",
                    "try the library on the GPU, or install a build that has " + gpu.processor + " itself"}};
}

FolderFit tensile_fit(const KernelFolder& folder, const TargetId& gpu, const Runtime& runtime) {
  const bool is_debians =
      runtime.has_fallbacks && folder.owner->name == "rocblas" && contains(folder.name, "-linux-gnu/");
  const FolderFit fit =
      labelled_fit(folder, gpu, runtime, is_debians ? rocblas_fallback(gpu.processor) : gpu.processor);
  return fit.lack == FolderFit::index ? generic_doubt(folder, gpu, runtime).value_or(fit) : fit;
}

// Each pack is a subfolder such as amd-gfx942 or amd-gfx110x.
FolderFit packs_fit(const KernelFolder& folder, const TargetId& gpu) {
  const auto is_for_gpu = [&](const std::string& pack) {
    return closeness(find_arch_in_name(pack).processor, gpu.processor) > 0;
  };
  return any_of(folder.files, is_for_gpu) ? FolderFit{}
                                          : unless_out_of_reach({FolderFit::subfolder}, folder, is_for_gpu);
}

}  // namespace

FolderFit folder_fit_of(const KernelFolder& folder, const TargetId& gpu, const Runtime& runtime) {
  FolderFit fit = folder.problem                                ? FolderFit{FolderFit::unread, {}, 0, *folder.problem}
                  : !folder.is_there                            ? FolderFit{FolderFit::folder}
                  : folder.owner->kernels == KernelStore::packs ? packs_fit(folder, gpu)
                                                                : tensile_fit(folder, gpu, runtime);
  fit.name = folder.name;
  return fit;
}

Truth serves(const FolderFit& fit) {
  if (fit.lack == FolderFit::unread) return Truth::unknown;
  return fit.lack < FolderFit::unread ? Truth::yes : Truth::no;
}

bool is_for_other_gpus(const std::vector<KernelFolder>& folders, std::size_t number, const TargetId& gpu) {
  const ArchInName own = find_arch_in_name(folders[number].name);
  return !own.processor.empty() && any_of(folders, [&](const KernelFolder& folder) {
    const ArchInName other = find_arch_in_name(folder.name);
    return folder.root == folders[number].root && !folder.is_ignored && other.pattern == own.pattern &&
           closeness(other.processor, gpu.processor) > closeness(own.processor, gpu.processor);
  });
}

}  // namespace rocmprobe
