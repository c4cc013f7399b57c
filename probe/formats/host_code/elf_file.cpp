#include "formats/host_code/elf_file.hpp"

#include "formats/gpu_code/code_object.hpp"
#include "formats/host_code/elf.hpp"
#include "formats/host_code/host_binary.hpp"
#include "formats/host_code/registrations.hpp"

namespace rocmprobe {
namespace {

Gateways find_got_slots(const ObjectFile& elf) {
  Gateways slots;
  for (const Section& section : elf.sections) {
    if (section.kind != SectionKind::relocations || !section.is_mapped || section.linked_section == 0) continue;
    const SymbolTable symbols(elf, section_at(elf, section.linked_section));
    const auto for_kernel = symbols.find(register_kernel_function);
    const auto for_bundle = symbols.find(register_bundle_function);
    for_each_relocation(section, [&](const Relocation& relocation) {
      if (relocation.symbol == for_kernel || relocation.symbol == for_bundle)
        add_slot(symbols.at(relocation.symbol).name, relocation.offset, slots);
    });
  }
  return slots;
}

Addresses elf_function_starts(const ObjectFile& elf) {
  // Every linker writes this table in one form: 4-byte offsets from the section's start.
  const Section* index = find_section(elf, ".eh_frame_hdr");
  constexpr std::size_t header_bytes = 12;
  constexpr Field function_count{8, 4};
  constexpr std::size_t row_bytes = 8;
  if (index == nullptr || index->bytes.size() < header_bytes || index->bytes.peek(0, 4) != "\x01\x1b\x03\x3b")
    return {};
  Addresses starts;
  const std::uint64_t count = number_at(index->bytes.peek(0, header_bytes), function_count);
  const Span table = index->bytes.part(header_bytes, count * row_bytes, "its table of functions");
  for_each_row(table, row_bytes,
               [&](std::string_view row) { starts.push_back(index->address + signed_offset_at(row, 0)); });
  return starts;
}

std::vector<Reference> elf_references(const ObjectFile& elf, const Section& relocations, const SymbolTable& symbols) {
  constexpr std::uint64_t pc_relative = 2;
  std::vector<Reference> references;
  for_each_relocation(relocations, [&](const Relocation& relocation) {
    const Symbol symbol = symbols.at(relocation.symbol);
    references.push_back({relocation.offset, symbol.name == register_kernel_function,
                          symbol.section < elf.sections.size() ? &elf.sections[symbol.section] : nullptr,
                          symbol.value + relocation.addend + (relocation.type == pc_relative ? 4 : 0)});
  });
  return references;
}

bool is_32_bit_or_big_endian(std::string_view header) {
  return header.size() > elf_header::byte_order.offset &&
         (number_at(header, elf_header::word_size) == 1 || number_at(header, elf_header::byte_order) == 2);
}

}  // namespace

Registrations read_elf_registrations(const ObjectFile& elf) {
  if (elf.is_linked) return linked_registrations(elf, Abi::system_v, find_got_slots(elf), elf_function_starts(elf));
  Registrations result;
  const Section* table = find_section(elf, ".symtab");
  if (table == nullptr) return result;
  const SymbolTable symbols(elf, *table);
  for (const Section& section : elf.sections) {
    if (section.kind == SectionKind::relocations && section_at(elf, section.relocated_section).is_code)
      add_unlinked_registrations(elf_references(elf, section, symbols), result);
  }
  return result;
}

Contents read_elf_file(const Span& file, const ReadOptions& options) {
  const std::string header = file.peek(0, elf_header::bytes);
  if (is_32_bit_or_big_endian(header)) return {};
  if (!is_elf64(header)) damaged("its ELF header does not parse");
  if (is_amdgpu_elf(header)) {
    Bundle bundle{{read_bare_code(file, options.hidden_arguments)}, 0, {}};
    bundle.is_bare = true;
    if (!read_elf(file, false).is_linked) bundle.flaw = Flaw::unlinked;
    if (is_stripped_elf(file, header)) bundle.flaw = Flaw::stripped;
    return loose_code({bundle});
  }
  return read_host_binary(read_elf(file), options, read_elf_registrations);
}

}  // namespace rocmprobe
