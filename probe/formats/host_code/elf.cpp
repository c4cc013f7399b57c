#include "formats/host_code/elf.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace rocmprobe {
namespace {

namespace elf_section {
constexpr std::size_t bytes = 64;
constexpr Field name{0, 4};
constexpr Field type{4, 4};
constexpr Field flags{8, 8};
constexpr Field address{16, 8};
constexpr Field offset{24, 8};
constexpr Field size{32, 8};
constexpr Field link{40, 4};
constexpr Field info{44, 4};
// In the first row, for numbers that are too large for the header.
constexpr Field large_section_count{32, 4};
constexpr Field large_names_section{40, 4};
}  // namespace elf_section

namespace elf_symbol {
constexpr Field name{0, 4};
constexpr Field section{6, 2};
constexpr Field value{8, 8};
}  // namespace elf_symbol

constexpr std::uint64_t elf_type_relocatable = 1;
constexpr std::uint64_t elf_machine_x86_64 = 62;
constexpr std::uint64_t elf_machine_amdgpu = 224;

SectionKind kind_of_section(std::uint64_t type) {
  constexpr std::pair<std::uint64_t, SectionKind> kinds[] = {{4, SectionKind::relocations},
                                                             {7, SectionKind::notes},
                                                             {8, SectionKind::no_bits},
                                                             {11, SectionKind::dynamic_symbols}};
  for (const auto& [number, kind] : kinds) {
    if (number == type) return kind;
  }
  return SectionKind::data;
}

std::string_view name_at(std::string_view names, std::uint64_t offset) {
  const auto end = offset < names.size() ? names.find('\0', offset) : std::string_view::npos;
  if (end == std::string_view::npos) damaged("a name lies outside its table");
  return names.substr(offset, end - offset);
}

// Without a table of sections, only the segments show that a file was cut.
void check_segments(const Span& file, std::string_view header) {
  const std::uint64_t count = number_at(header, elf_header::segment_count);
  if (count == 0 || number_at(header, elf_header::segment_row_bytes) != elf_segment::bytes)
    damaged("it has neither sections nor segments");
  const Span table =
      file.part(number_at(header, elf_header::segments_offset), count * elf_segment::bytes, "the table of segments");
  for_each_row(table, elf_segment::bytes, [&file](std::string_view row) {
    const std::uint64_t size = number_at(row, elf_segment::file_size);
    if (size > 0) static_cast<void>(file.part(number_at(row, elf_segment::offset), size, "a segment"));
  });
}

Section section_from(const Span& file, std::string_view row, bool is_first) {
  Section section;
  section.kind = kind_of_section(number_at(row, elf_section::type));
  const std::uint64_t flags = number_at(row, elf_section::flags);
  section.is_writable = (flags & 1U) != 0;
  section.is_mapped = (flags & 2U) != 0;
  section.is_code = (flags & 4U) != 0;
  section.address = number_at(row, elf_section::address);
  section.linked_section = number_at(row, elf_section::link);
  section.relocated_section = number_at(row, elf_section::info);
  const std::uint64_t size = number_at(row, elf_section::size);
  if (!is_first && section.kind != SectionKind::no_bits && size > 0)
    section.bytes = file.part(number_at(row, elf_section::offset), size, "a section");
  return section;
}

}  // namespace

bool is_elf64(std::string_view header) { return starts_with(header, "\177ELF\2\1"); }

bool is_amdgpu_elf(std::string_view header) {
  return is_elf64(header) && number_at(header, elf_header::machine) == elf_machine_amdgpu;
}

bool is_stripped_elf(const Span& file, std::string_view header) {
  constexpr std::uint64_t all_symbols = 2;
  if (!is_elf64(header) || number_at(header, elf_header::segment_count) == 0) return false;
  // lld puts only the names of those symbols after the names of the sections. That saves unpacking all of the code.
  if (number_at(header, elf_header::names_section) + 2 == number_at(header, elf_header::section_count)) return false;
  bool has_them = false;
  for_each_row(file.part(number_at(header, elf_header::sections_offset),
                         number_at(header, elf_header::section_count) * elf_section::bytes, "the table of sections"),
               elf_section::bytes, [&has_them](std::string_view row) {
                 has_them = has_them || number_at(row, elf_section::type) == all_symbols;
               });
  return !has_them;
}

ObjectFile read_elf(const Span& file, bool with_names) {
  const std::string header = file.bytes(0, elf_header::bytes, "the ELF header");
  ObjectFile elf{file,
                 number_at(header, elf_header::type) != elf_type_relocatable,
                 number_at(header, elf_header::machine) == elf_machine_x86_64,
                 {}};
  const std::uint64_t table_offset = number_at(header, elf_header::sections_offset);
  std::uint64_t count = number_at(header, elf_header::section_count);
  std::uint64_t names_index = number_at(header, elf_header::names_section);
  if (table_offset != 0 && (count == 0 || names_index == 0xffff)) {
    const std::string first = file.bytes(table_offset, elf_section::bytes, "the table of sections");
    if (count == 0) count = number_at(first, elf_section::large_section_count);
    if (names_index == 0xffff) names_index = number_at(first, elf_section::large_names_section);
  }
  if (table_offset == 0 || count == 0) {
    check_segments(file, header);
    return elf;
  }
  if (number_at(header, elf_header::section_row_bytes) != elf_section::bytes)
    damaged("its table of sections has rows of the wrong size");
  const std::string table = file.bytes(table_offset, count * elf_section::bytes, "the table of sections");
  const auto row = [&table](std::size_t index) { return std::string_view(table).substr(index * elf_section::bytes); };
  for (std::size_t i = 0; i < count; ++i) elf.sections.push_back(section_from(file, row(i), i == 0));
  if (!with_names) return elf;

  std::uint64_t end = table_offset + table.size();
  for (const Section& section : elf.sections) {
    if (section.bytes.size() > 0) end = std::max(end, section.bytes.start() - file.start() + section.bytes.size());
  }
  elf.appended = file.from(end, "its end");
  const Span& name_bytes = section_at(elf, names_index).bytes;
  const std::string names = name_bytes.bytes(0, name_bytes.size(), "the sections' names");
  for (std::size_t i = 0; i < count; ++i) {
    Section& section = elf.sections[i];
    section.name = name_at(names, number_at(row(i), elf_section::name)).substr(0, longest_section_name);
    section.use = use_of_section(section.name);
    if (section.name == (elf.is_linked ? ".dynstr" : ".strtab")) elf.symbol_names = {section.bytes};
  }
  return elf;
}

SymbolTable::SymbolTable(const ObjectFile& elf, const Section& table)
    : rows_(table.bytes.bytes(0, table.bytes.size(), "a table of symbols")) {
  const Span& names = section_at(elf, table.linked_section).bytes;
  names_ = names.bytes(0, names.size(), "the symbols' names");
}

Symbol SymbolTable::at(std::uint64_t index) const {
  if (index >= size()) damaged("it refers to a symbol that it lacks");
  const std::string_view row = std::string_view(rows_).substr(index * row_bytes);
  return {name_at(names_, number_at(row, elf_symbol::name)), number_at(row, elf_symbol::section),
          number_at(row, elf_symbol::value)};
}

std::optional<std::uint64_t> SymbolTable::find(std::string_view name) const {
  for (std::uint64_t index = 0; index < size(); ++index) {
    if (at(index).name == name) return index;
  }
  return std::nullopt;
}

}  // namespace rocmprobe
