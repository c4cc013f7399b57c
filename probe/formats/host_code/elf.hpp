// The structure of a 64-bit little-endian ELF file, which is the only kind that holds, or is, AMD GPU code.
#pragma once

#include <optional>

#include "formats/host_code/object_file.hpp"

namespace rocmprobe {

namespace elf_header {
inline constexpr std::size_t bytes = 64;
inline constexpr Field word_size{4, 1};
inline constexpr Field byte_order{5, 1};
inline constexpr Field abi_version{8, 1};
inline constexpr Field type{16, 2};
inline constexpr Field machine{18, 2};
inline constexpr Field segments_offset{32, 8};
inline constexpr Field sections_offset{40, 8};
inline constexpr Field gpu_processor{48, 1};  // the first two bytes of e_flags
inline constexpr Field gpu_features{49, 1};
inline constexpr Field segment_row_bytes{54, 2};
inline constexpr Field segment_count{56, 2};
inline constexpr Field section_row_bytes{58, 2};
inline constexpr Field section_count{60, 2};
inline constexpr Field names_section{62, 2};
}  // namespace elf_header

namespace elf_segment {
inline constexpr std::size_t bytes = 56;
inline constexpr Field type{0, 4};
inline constexpr Field offset{8, 8};
inline constexpr Field address{16, 8};
inline constexpr Field file_size{32, 8};
}  // namespace elf_segment

bool is_elf64(std::string_view header);
bool is_amdgpu_elf(std::string_view header);

// Checks that every section and segment lies within the file. Without names, no section has a use.
ObjectFile read_elf(const Span& file, bool with_names = true);
// Whether a linked file has lost its full table of symbols. It reads at most the table of sections.
bool is_stripped_elf(const Span& file, std::string_view header);

struct Symbol {
  std::string_view name;
  std::uint64_t section = 0;
  std::uint64_t value = 0;
};

class SymbolTable {
 public:
  SymbolTable(const ObjectFile& elf, const Section& table);
  [[nodiscard]] std::size_t size() const { return rows_.size() / row_bytes; }
  [[nodiscard]] Symbol at(std::uint64_t index) const;
  // The index of the symbol of this name.
  [[nodiscard]] std::optional<std::uint64_t> find(std::string_view name) const;

 private:
  static constexpr std::size_t row_bytes = 24;
  std::string rows_;
  std::string names_;
};

namespace elf_relocation {
inline constexpr std::size_t bytes = 24;
inline constexpr Field offset{0, 8};
inline constexpr Field type{8, 4};
inline constexpr Field symbol{12, 4};
inline constexpr Field addend{16, 8};
}  // namespace elf_relocation

struct Relocation {
  std::uint64_t offset = 0;
  std::uint64_t type = 0;
  std::uint64_t symbol = 0;
  std::uint64_t addend = 0;
};

template <class Visit>
void for_each_relocation(const Section& section, Visit visit) {
  for_each_row(section.bytes, elf_relocation::bytes, [&visit](std::string_view row) {
    visit(Relocation{number_at(row, elf_relocation::offset), number_at(row, elf_relocation::type),
                     number_at(row, elf_relocation::symbol), number_at(row, elf_relocation::addend)});
  });
}

}  // namespace rocmprobe
