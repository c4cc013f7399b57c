#include "artifacts/kernel_folder.hpp"

#include "core/target_id.hpp"

namespace rocmprobe {
namespace {

// "lazy_gfx942" for TensileLibrary_lazy_gfx942.dat, and "" for TensileLibrary.dat.
std::optional<std::string_view> index_label(std::string_view path) {
  std::string_view name = path.substr(path.rfind('/') + 1);
  if (!consume(name, "TensileLibrary")) return std::nullopt;
  consume(name, "_");
  const std::string_view label = name.substr(0, name.find('.'));
  const std::string_view extension = name.substr(label.size());
  if (extension != ".dat" && extension != ".dat.zlib" && extension != ".yaml") return std::nullopt;
  return label;
}

}  // namespace

bool has_index_name(std::string_view path) {
  auto label = index_label(path);
  if (!label || label->empty()) return label.has_value();
  consume(*label, "lazy_");
  return is_processor_name(*label);
}

bool has_lazy_index_name(std::string_view path) {
  return has_index_name(path) && starts_with(index_label(path).value_or(""), "lazy_");
}

bool has_tensile_data_name(std::string_view path) { return index_label(path) && !ends_with(path, ".yaml"); }

bool is_subfolder_name(std::string_view name) {
  name = name.substr(0, name.find("-xnack"));
  const auto stepping = name.rfind('v');
  const bool has_stepping = stepping != std::string_view::npos && parse_unsigned(name.substr(stepping + 1));
  return is_processor_name(has_stepping ? name.substr(0, stepping) : name);
}

KernelPlace kernel_place(std::string_view path) {
  std::size_t start = path.rfind('/') + 1;
  if (start > 1) {
    const std::size_t above = path.rfind('/', start - 2) + 1;
    const std::string_view parent = path.substr(above, start - 1 - above);
    if (is_subfolder_name(parent)) start = above;
  }
  return {std::string(path.substr(0, start)), std::string(path.substr(start))};
}

void note_kernel_folder(const std::string& place, const std::string& path, std::set<std::string>& folders) {
  const bool is_index = has_index_name(path);
  if (!is_index && !contains(path, "library/") && !ends_with(place, "library/")) return;
  std::string folder = kernel_place(path).folder;
  if (is_index || (folders.count(folder) == 0 && owner_by_name(place + folder) != nullptr))
    folders.insert(std::move(folder));
}

const LibraryRow* owner_by_name(std::string_view folder) {
  if (!ends_with(folder, "library/")) return nullptr;
  Strings names = words(folder, "/!");
  if (names.size() > 2 && is_digit(names[names.size() - 2][0])) names.erase(names.end() - 2);
  const LibraryRow* row =
      names.size() > 1 && names.back() == "library" ? library_named(names[names.size() - 2]) : nullptr;
  return row != nullptr && row->kernels == KernelStore::tensile ? row : nullptr;
}

const LibraryRow* owner_of(std::string_view folder, const Strings& files) {
  if (const LibraryRow* row = owner_by_name(folder)) return row;
  const auto is_of_hipblaslt = [](const std::string& file) {
    return contains(file, "hipblaslt") || contains(file, "TensileLite");
  };
  return library_named(any_of(files, is_of_hipblaslt) ? "hipblaslt" : "rocblas");
}

// rocblas/5 or rocblas/5.2.0 for librocblas.so.5. Before files had the version, it was rocblas/2.45.0 for
// librocblas.so.0.
bool looks_in_version(const LibraryRow& library, std::string_view file, std::string_view version) {
  const auto major = parse_unsigned(consume_digits(version));
  if (!major) return false;
  const Strings parts = split(file, '.');
  if (parts.size() < 3) return true;
  const auto own = parse_unsigned(parts[2]);
  return !own || *own == *major || (*own == 0 && (!library.named_since || *major < *library.named_since));
}

bool may_lead_to_kernel_folder(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  return name == "library" || name == "Tensile" || owner_by_name(std::string(path) + "/library/") != nullptr;
}

}  // namespace rocmprobe
