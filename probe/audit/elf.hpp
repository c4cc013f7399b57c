// The structure of a 64-bit little-endian ELF file, which is the only kind that holds, or is, AMD GPU code.
#pragma once

#include <optional>
#include <vector>

#include "audit/bytes.hpp"

namespace rocmprobe {

inline constexpr std::uint64_t machine_amdgpu = 224;
inline constexpr std::size_t elf_header_bytes = 64;

enum class SectionType : std::uint32_t { relocations = 4, note = 7, no_bits = 8, dynamic_symbols = 11 };

struct Section {
  std::string name;
  SectionType type{};
  bool is_mapped = false;
  bool is_writable = false;
  bool is_code = false;
  std::uint64_t address = 0;
  std::uint64_t link = 0;
  std::uint64_t info = 0;
  Span bytes;  // empty for no_bits
};

struct Elf {
  bool is_object = false;  // not yet linked
  std::uint64_t machine = 0;
  std::vector<Section> sections;  // empty if the file has no table of them
};

bool is_elf64(std::string_view header);
// Checks that every section and segment lies within the file.
Elf read_elf(const Span& file, bool with_names = true);

const Section* find_section(const Elf& elf, std::string_view name);
const Section& section_at(const Elf& elf, std::uint64_t index);
// The section that a linked file maps at this address, if there is one.
const Section* section_holding(const Elf& elf, std::uint64_t address);

struct Symbol {
  std::string_view name;
  std::uint64_t section = 0;
  std::uint64_t value = 0;
};

class SymbolTable {
 public:
  SymbolTable(const Elf& elf, const Section& table);
  [[nodiscard]] std::size_t size() const { return rows_.size() / row_bytes; }
  [[nodiscard]] Symbol at(std::uint64_t index) const;
  // The index of the symbol of this name.
  [[nodiscard]] std::optional<std::uint64_t> find(std::string_view name) const;

 private:
  static constexpr std::size_t row_bytes = 24;
  std::string rows_;
  std::string names_;
};

struct Relocation {
  std::uint64_t offset = 0;
  std::uint64_t type = 0;
  std::uint64_t symbol = 0;
  std::uint64_t addend = 0;
};

template <class Visit>
void for_each_relocation(const Section& section, Visit visit) {
  for_each_row(section.bytes, 24, [&visit](std::string_view row) {
    visit(Relocation{number_at(row, 0, 8), number_at(row, 8, 4), number_at(row, 12, 4), number_at(row, 16, 8)});
  });
}

}  // namespace rocmprobe
