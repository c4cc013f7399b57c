#include "core/library_table.hpp"

namespace rocmprobe {

const std::vector<LibraryRow>& library_table() {
  constexpr bool optional = true;
  // clang-format off
  static const std::vector<LibraryRow> table = {
    // name, title, kernels, optional, file, headers, variable, kernel folders, version in its file's name since,
    // matrix instructions, header that names its GPUs
    {"rocblas", "rocBLAS", KernelStore::tensile, false, "", "", "ROCBLAS_TENSILE_LIBPATH",
     "../../Tensile/library library ../rocblas/library ../Tensile/library rocblas/library", 3},
    {"hipblaslt", "hipBLASLt", KernelStore::tensile, optional, "", "", "HIPBLASLT_TENSILE_LIBPATH",
     "../Tensile/library hipblaslt/library", 0},
    {"hipsparselt", "hipSPARSELt", KernelStore::tensile, optional, "", "", "ROCSPARSELT_TENSILE_LIBPATH",
     "../Tensile/library hipsparselt/library"},
    {"aotriton", "AOTriton", KernelStore::packs, optional, "aotriton_v2", "", "", "aotriton.images"},
    {"miopen", "MIOpen", KernelStore::run_time},
    {"miopenckgroupedconv", "MIOpen's grouped convolutions", KernelStore::none, optional},
    {"rocfft", "rocFFT", KernelStore::run_time},
    {"hipblas", "hipBLAS"}, {"hipfft", "hipFFT"}, {"hiprand", "hipRAND"}, {"hipsolver", "hipSOLVER"},
    {"hipsparse", "hipSPARSE"}, {"hiptensor", "hipTensor"}, {"rccl", "RCCL"}, {"rocalution", "rocALUTION"},
    {"rocrand", "rocRAND"}, {"rocsolver", "rocSOLVER"}, {"rocsparse", "rocSPARSE"},
    {"hipcub", "hipCUB", KernelStore::headers},
    {"rocprim", "rocPRIM", KernelStore::headers},
    {"rocwmma", "rocWMMA", KernelStore::headers, false, "", "", "", "", {}, true, "rocwmma/internal/config.hpp"},
    {"rocthrust", "rocThrust", KernelStore::headers, false, "", "thrust"},
  };
  // clang-format on
  return table;
}

const LibraryRow* library_named(std::string_view name) {
  return first_of(library_table(),
                  [name](auto& row) { return row.name == name || (!name.empty() && row.file == name); });
}

const LibraryRow* library_of_file(std::string_view path) {
  const std::string stem = library_stem(path);
  return library_named(stem.substr(0, stem.find("_gfx")));
}

std::string library_stem(std::string_view path) {
  std::string_view name = path.substr(path.find_last_of("/!") + 1);
  if (!consume(name, "lib") && !ends_with(lower(name), ".dll")) return {};
  name = name.substr(0, name.find('.'));
  // auditwheel adds a hash.
  const auto dash = name.find_last_not_of("0123456789abcdef");
  const bool has_hash = dash != std::string_view::npos && name[dash] == '-' && name.size() - dash > 8;
  return lower(has_hash ? name.substr(0, dash) : name);
}

bool is_hip_runtime(std::string_view path) {
  const std::string stem = library_stem(path);
  std::string_view rest = stem;
  return consume(rest, "amdhip64") && (rest.empty() || (consume(rest, "_") && parse_unsigned(rest)));
}

}  // namespace rocmprobe
