#include "formats/host_code/coff_file.hpp"

#include "core/limits.hpp"
#include "formats/host_code/host_binary.hpp"
#include "formats/host_code/registrations.hpp"

namespace rocmprobe {
namespace {

// A directory with a row for each DLL, which points at its functions' names and at their slots.
struct ImportDirectory {
  std::size_t number;
  std::size_t row_bytes;
  Field names;
  Field slots;
  Field dll;
};
constexpr ImportDirectory import_directories[] = {{1, 20, {0, 4}, {16, 4}, {12, 4}},
                                                  {13, 32, {16, 4}, {12, 4}, {4, 4}}};
constexpr std::size_t exception_directory = 3;

// From there to the end of its section; empty if nothing is mapped there.
Span mapped_at(const ObjectFile& file, std::uint64_t address) {
  const Section* section = section_holding(file, address);
  return section != nullptr ? section->bytes.from(address - section->address, "a table") : Span();
}

// Returns how many names it read.
std::size_t add_import_slots(const CoffFile& coff, const Span& names, std::uint64_t first_slot, Gateways& slots) {
  constexpr std::size_t slot_bytes = 8;
  constexpr std::size_t hint_bytes = 2;
  std::size_t count = 0;
  for (; (count + 1) * slot_bytes <= names.size(); ++count) {
    const std::uint64_t name = number_at(names.peek(count * slot_bytes, slot_bytes), 0, slot_bytes);
    if (name == 0) break;
    const std::string text = mapped_at(coff.object, coff.image_base + name).peek(hint_bytes, 32);
    add_slot(std::string_view(text).substr(0, text.find('\0')), first_slot + count * slot_bytes, slots);
  }
  return count;
}

Gateways find_import_slots(const CoffFile& coff) {
  Gateways slots;
  std::size_t imports = 0;
  for (const ImportDirectory& directory : import_directories) {
    const Span rows = mapped_at(coff.object, directory_address(coff, directory.number));
    for (std::uint64_t at = 0; at + directory.row_bytes <= rows.size(); at += directory.row_bytes) {
      const std::string row = rows.peek(at, directory.row_bytes);
      const std::uint64_t first_slot = number_at(row, directory.slots);
      if (first_slot == 0) break;
      // Until the file is loaded, the slots hold the names too.
      const std::uint64_t names = number_at(row, directory.names) != 0 ? number_at(row, directory.names) : first_slot;
      imports +=
          add_import_slots(coff, mapped_at(coff.object, coff.image_base + names), coff.image_base + first_slot, slots);
      if (imports > 256 * limits::entries) damaged("its table of imports has no end");
    }
  }
  return slots;
}

Addresses pe_function_starts(const CoffFile& coff) {
  constexpr std::size_t row_bytes = 12;
  Addresses starts;
  for_each_row(mapped_at(coff.object, directory_address(coff, exception_directory)), row_bytes,
               [&](std::string_view row) { starts.push_back(coff.image_base + number_at(row, 0, 4)); });
  return starts;
}

// A relocation's addend is in the code.
std::vector<Reference> coff_references(const CoffFile& coff, std::size_t number) {
  constexpr std::uint64_t pc_relative = 4;
  const std::vector<Section>& sections = coff.object.sections;
  std::vector<Reference> references;
  for_each_row(coff.relocations[number], coff_relocation::bytes, [&](std::string_view row) {
    if (number_at(row, coff_relocation::type) != pc_relative) return;
    const CoffSymbol symbol = coff_symbol_at(coff, number_at(row, coff_relocation::symbol));
    const std::uint64_t offset = number_at(row, coff_relocation::offset);
    const bool is_here = symbol.section >= 1 && symbol.section <= sections.size();
    references.push_back({offset, symbol.name == register_kernel_function,
                          is_here ? &sections[symbol.section - 1] : nullptr,
                          symbol.value + signed_offset_at(sections[number].bytes.peek(offset, 4), 0)});
  });
  return references;
}

}  // namespace

Registrations read_coff_registrations(const CoffFile& coff) {
  if (coff.object.is_linked)
    return linked_registrations(coff.object, Abi::windows, find_import_slots(coff), pe_function_starts(coff));
  Registrations result;
  for (std::size_t number = 0; number < coff.relocations.size(); ++number) {
    if (coff.object.sections[number].is_code) add_unlinked_registrations(coff_references(coff, number), result);
  }
  return result;
}

Strings imported_dlls(const CoffFile& coff) {
  Strings dlls;
  for (const ImportDirectory& directory : import_directories) {
    const std::uint64_t address = directory_address(coff, directory.number);
    const Span rows = mapped_at(coff.object, address);
    for (std::uint64_t at = 0; address != 0; at += directory.row_bytes) {
      const std::uint64_t name = number_at(rows.bytes(at, directory.row_bytes, "its table of imports"), directory.dll);
      if (name == 0) break;
      const std::string text = mapped_at(coff.object, coff.image_base + name).peek(0, limits::member_name_bytes);
      if (text.empty() || dlls.size() >= limits::entries) damaged("its table of imports does not parse");
      dlls.push_back(text.substr(0, text.find('\0')));
    }
  }
  return dlls;
}

Contents read_coff_file(const Span& file, const ReadOptions& options) {
  auto coff = read_coff(file);
  if (!coff) return {};
  // Linkers put the imported names after their directory.
  coff->object.symbol_names = {coff->strings};
  for (const ImportDirectory& directory : import_directories)
    coff->object.symbol_names.push_back(mapped_at(coff->object, directory_address(*coff, directory.number)));
  return read_host_binary(coff->object, options, [&coff](const ObjectFile&) { return read_coff_registrations(*coff); });
}

}  // namespace rocmprobe
