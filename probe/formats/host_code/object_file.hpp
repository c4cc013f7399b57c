// A program, a library or an object, whatever its format. Each format's reader makes one of these.
#pragma once

#include <vector>

#include "bytes/span.hpp"

namespace rocmprobe {

enum class SectionKind { data, no_bits, relocations, notes, dynamic_symbols };

// What a section means to HIP.
enum class SectionUse {
  other,
  bundles,           // the GPU code
  wrappers,          // a row for each bundle, which the host code registers
  offload_binaries,  // GPU code of the new offload driver, until it is linked
  bundle_entry,      // -fgpu-rdc with the old driver: one entry, whose ID ends the section's name
  shared_handle,     // -fgpu-rdc with the old driver: the wrappers of several source files share one bundle
  kpack_reference
};

SectionUse use_of_section(std::string_view name);
inline constexpr std::size_t longest_section_name = 200;  // the rest of a longer one is of no interest

struct Section {
  std::string name;
  SectionKind kind = SectionKind::data;
  SectionUse use = SectionUse::other;
  bool is_mapped = false;
  bool is_writable = false;
  bool is_code = false;
  std::uint64_t address = 0;
  std::uint64_t linked_section = 0;     // the symbols of relocations, or the names of symbols
  std::uint64_t relocated_section = 0;  // what relocations apply to
  Span bytes;                           // empty for no_bits
};

struct ObjectFile {
  Span bytes;
  bool is_linked = false;
  bool is_x86_64 = false;
  std::vector<Section> sections;     // empty if the file has no table of them
  Span appended{};                   // what follows all that the file's tables account for
  std::vector<Span> symbol_names{};  // where the names of the functions that it imports are, among others
};

// Each gives the first that fits, or nullptr.
const Section* find_section(const ObjectFile& file, std::string_view name);
const Section* find_section(const ObjectFile& file, SectionUse use);
const Section* find_section(const ObjectFile& file, SectionKind kind);
// The section that a linked file maps at this address.
const Section* section_holding(const ObjectFile& file, std::uint64_t address);

const Section& section_at(const ObjectFile& file, std::uint64_t index);

}  // namespace rocmprobe
