#include "formats/host_code/embedded_code.hpp"

#include <set>

#include "formats/gpu_code/bundle.hpp"
#include "formats/gpu_code/code_object.hpp"
#include "formats/host_code/elf.hpp"

namespace rocmprobe {
namespace {

// How the names of the functions begin that load code from memory.
constexpr std::string_view memory_loaders[] = {"hipModuleLoadData", "hipModuleLoadFatBinary", "hipLibraryLoadData",
                                               "hsa_code_object_reader_create_from_memory",
                                               "hsa_code_object_deserialize"};

// `.incbin` puts its bytes among the instructions, unless it is told otherwise. Those are searched up to this size, and
// beyond it in a file that loads code.
constexpr std::uint64_t always_searched_bytes = 4 * limits::mebibyte;

// The names take megabytes in a large library, so they get one pass. Every loader's begins with an h.
bool has_memory_loader(const Span& names) {
  constexpr std::size_t stride = 32768;
  for (std::uint64_t start = 0; start < names.size(); start += stride) {
    const std::string block = names.peek(start, stride + 64);
    for (auto at = block.find('h'); at < stride; at = block.find('h', at + 1)) {
      const std::string_view rest = std::string_view(block).substr(at);
      const auto is_here = [rest](std::string_view name) { return starts_with(rest, name); };
      if ((block[at + 1] == 'i' || block[at + 1] == 's') && any_of(memory_loaders, is_here)) return true;
    }
  }
  return false;
}

bool names_memory_loader(const ObjectFile& file) { return any_of(file.symbol_names, has_memory_loader); }

// HIP and HSA have kernels of their own. Which GPUs they drive is a question of their version.
bool is_gpu_runtime(const ObjectFile& file) {
  const Section* table = find_section(file, SectionKind::dynamic_symbols);
  if (table == nullptr) return false;
  const SymbolTable symbols(file, *table);
  return any_of(memory_loaders, [&symbols](std::string_view name) {
    const auto index = symbols.find(name);
    return index && symbols.at(*index).section != 0;
  });
}

bool may_hold_arrays(const Section& section) {
  const auto tables = {".eh_frame", ".gcc_except", ".dynstr", ".gnu.", ".hash", ".pdata", ".reloc", ".nv"};
  const bool is_coff_data = starts_with(section.name, ".rdata") || starts_with(section.name, ".data");
  return section.kind == SectionKind::data && section.use == SectionUse::other && (section.is_mapped || is_coff_data) &&
         none_of(tables, [&section](const char* name) { return starts_with(section.name, name); });
}

// One that is linked, and is for HSA: graphics drivers have shaders for the same processors.
std::optional<std::size_t> first_code_object_in(std::string_view block) {
  constexpr std::string_view magic = "\177ELF\2\1\1\x40";
  constexpr std::uint64_t shared_object = 3;
  for (auto at = block.find(magic); at != std::string_view::npos; at = block.find(magic, at + 1)) {
    const std::string_view header = block.substr(at);
    if (header.size() >= elf_header::bytes && is_amdgpu_elf(header) &&
        number_at(header, elf_header::type) == shared_object)
      return at;
  }
  return std::nullopt;
}

SizedBundle read_code_object_at(const Span& rest) {
  const ObjectFile elf = read_elf(rest);
  Bundle bundle;
  CodeObject& object = bundle.objects.emplace_back(read_bare_code(rest));
  object.size = elf.sections.empty() ? elf_header::bytes : rest.size() - elf.appended.size();
  return {bundle, object.size};
}

void add_code_in(const Span& bytes, const ReadOptions& options, Bundles& found) {
  constexpr std::size_t stride = 32768;
  for (std::uint64_t at = 0; at < bytes.size();) {
    const std::string block = bytes.peek(at, stride + elf_header::bytes);
    const std::size_t object = first_code_object_in(block).value_or(block.size());
    const std::size_t bundle = first_bundle_in(block).value_or(block.size());
    if (object == bundle) {
      at += stride;
      continue;
    }
    at += std::min(object, bundle);
    const Span rest = bytes.from(at, "its code");
    SizedBundle next = object < bundle ? read_code_object_at(rest) : read_bundle_at(rest, options);
    at += next.size;
    next.bundle.is_embedded = true;
    if (!next.bundle.objects.empty()) found.push_back(std::move(next.bundle));
  }
}

}  // namespace

Bundles with_alternatives_joined(Bundles all) {
  std::map<std::string, std::set<Strings>> lists_with;
  for (const Bundle& piece : all) {
    const Strings processors = piece.is_embedded ? processors_of(targets_in({piece})) : Strings{};
    for (const std::string& processor : processors) lists_with[processor].insert(processors);
  }
  if (lists_with.empty()) return all;
  const auto is_shared = [&lists_with](const std::string& processor) { return lists_with[processor].size() > 1; };
  Bundles bundles;
  std::optional<Bundle> alternatives;
  for (Bundle& piece : all) {
    const Strings processors = processors_of(targets_in({piece}));
    if (!piece.is_embedded || (processors.size() > 1 && any_of(processors, is_shared))) {
      bundles.push_back(std::move(piece));
    } else if (alternatives) {
      append(alternatives->objects, piece.objects);
      alternatives->compression = std::max(alternatives->compression, piece.compression);
    } else {
      alternatives = std::move(piece);
    }
  }
  if (alternatives) bundles.push_back(std::move(*alternatives));
  return bundles;
}

Bundles read_embedded_code(const ObjectFile& file, const ReadOptions& options) {
  Bundles found;
  for (const Section& section : file.sections) {
    if (!may_hold_arrays(section)) continue;
    if (section.is_code && section.bytes.size() > always_searched_bytes && !names_memory_loader(file)) continue;
    try {
      options.budget.spend(section.bytes.size());  // sections may overlap
      add_code_in(section.bytes, for_loose_code(options), found);
    } catch (const Unreadable& unreadable) {
      // In a file that loads no code, it is a header for writing some.
      if (names_memory_loader(file) && !is_gpu_runtime(file))
        throw Unreadable{"has GPU code in its data that " + unreadable.problem, unreadable.fix};
    }
  }
  return found.empty() || is_gpu_runtime(file) ? Bundles{} : with_alternatives_joined(std::move(found));
}

}  // namespace rocmprobe
