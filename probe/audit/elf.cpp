#include "audit/elf.hpp"

#include "core/text.hpp"

namespace rocmprobe {
namespace {

constexpr std::size_t section_row_bytes = 64;
constexpr std::size_t segment_row_bytes = 56;

std::string_view name_at(std::string_view names, std::uint64_t offset) {
  const auto end = offset < names.size() ? names.find('\0', offset) : std::string_view::npos;
  if (end == std::string_view::npos) damaged("a name lies outside its table");
  return names.substr(offset, end - offset);
}

// Without a table of sections, only the segments show that a file was cut.
void check_segments(const Span& file, std::string_view header) {
  const std::uint64_t count = number_at(header, 56, 2);
  if (count == 0 || number_at(header, 54, 2) != segment_row_bytes) damaged("it has neither sections nor segments");
  for_each_row(file.part(number_at(header, 32, 8), count * segment_row_bytes, "the table of segments"),
               segment_row_bytes, [&file](std::string_view row) {
                 const std::uint64_t size = number_at(row, 32, 8);
                 if (size > 0) static_cast<void>(file.part(number_at(row, 8, 8), size, "a segment"));
               });
}

Section section_from(const Span& file, std::string_view row, bool is_first) {
  Section section;
  section.type = static_cast<SectionType>(number_at(row, 4, 4));
  const std::uint64_t flags = number_at(row, 8, 8);
  section.is_writable = (flags & 1U) != 0;
  section.is_mapped = (flags & 2U) != 0;
  section.is_code = (flags & 4U) != 0;
  section.address = number_at(row, 16, 8);
  section.link = number_at(row, 40, 4);
  section.info = number_at(row, 44, 4);
  const std::uint64_t size = number_at(row, 32, 8);
  if (!is_first && section.type != SectionType::no_bits && size > 0)
    section.bytes = file.part(number_at(row, 24, 8), size, "a section");
  return section;
}

}  // namespace

bool is_elf64(std::string_view header) { return starts_with(header, "\177ELF\2\1"); }

Elf read_elf(const Span& file, bool with_names) {
  const std::string header = file.bytes(0, elf_header_bytes, "the ELF header");
  Elf elf{number_at(header, 16, 2) == 1, number_at(header, 18, 2), {}};
  const std::uint64_t table_offset = number_at(header, 40, 8);
  std::uint64_t count = number_at(header, 60, 2);
  std::uint64_t names_index = number_at(header, 62, 2);
  if (table_offset != 0 && (count == 0 || names_index == 0xffff)) {
    // Numbers too large for the header are in the first row.
    const std::string first = file.bytes(table_offset, section_row_bytes, "the table of sections");
    if (count == 0) count = number_at(first, 32, 4);
    if (names_index == 0xffff) names_index = number_at(first, 40, 4);
  }
  if (table_offset == 0 || count == 0) {
    check_segments(file, header);
    return elf;
  }
  if (number_at(header, 58, 2) != section_row_bytes) damaged("its table of sections has rows of the wrong size");
  const std::string table = file.bytes(table_offset, count * section_row_bytes, "the table of sections");
  const auto row = [&table](std::size_t index) { return std::string_view(table).substr(index * section_row_bytes); };
  for (std::size_t i = 0; i < count; ++i) elf.sections.push_back(section_from(file, row(i), i == 0));
  if (!with_names) return elf;

  const Span& name_bytes = section_at(elf, names_index).bytes;
  const std::string names = name_bytes.bytes(0, name_bytes.size(), "the sections' names");
  constexpr std::size_t longest_of_interest = 200;
  for (std::size_t i = 0; i < count; ++i)
    elf.sections[i].name = name_at(names, number_at(row(i), 0, 4)).substr(0, longest_of_interest);
  return elf;
}

const Section* find_section(const Elf& elf, std::string_view name) {
  for (const Section& section : elf.sections) {
    if (section.name == name) return &section;
  }
  return nullptr;
}

const Section& section_at(const Elf& elf, std::uint64_t index) {
  if (index >= elf.sections.size()) damaged("it refers to a section that it lacks");
  return elf.sections[index];
}

const Section* section_holding(const Elf& elf, std::uint64_t address) {
  for (const Section& section : elf.sections) {
    if (section.is_mapped && address >= section.address && address - section.address < section.bytes.size())
      return &section;
  }
  return nullptr;
}

SymbolTable::SymbolTable(const Elf& elf, const Section& table)
    : rows_(table.bytes.bytes(0, table.bytes.size(), "a table of symbols")) {
  const Span& names = section_at(elf, table.link).bytes;
  names_ = names.bytes(0, names.size(), "the symbols' names");
}

Symbol SymbolTable::at(std::uint64_t index) const {
  if (index >= size()) damaged("it refers to a symbol that it lacks");
  const std::string_view row = std::string_view(rows_).substr(index * row_bytes);
  return {name_at(names_, number_at(row, 0, 4)), number_at(row, 6, 2), number_at(row, 8, 8)};
}

std::optional<std::uint64_t> SymbolTable::find(std::string_view name) const {
  for (std::uint64_t index = 0; index < size(); ++index) {
    if (at(index).name == name) return index;
  }
  return std::nullopt;
}

}  // namespace rocmprobe
