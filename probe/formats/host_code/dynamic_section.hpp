// An ELF file as the dynamic loader sees it: by its segments, and not its sections.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "bytes/span.hpp"

namespace rocmprobe {

enum class DynamicTag : std::uint64_t {
  end = 0,
  needed = 1,
  call_relocations_size = 2,
  hash = 4,
  strings = 5,
  symbols = 6,
  relocations = 7,
  relocations_size = 8,
  strings_size = 10,
  soname = 14,
  rpath = 15,
  debug = 21,
  call_relocations = 23,
  bind_now = 24,
  runpath = 29,
  flags = 30,
  gnu_hash = 0x6ffffef5,
  symbol_versions = 0x6ffffff0,
  relative_count = 0x6ffffff9,
  flags_1 = 0x6ffffffb,
  version_definitions = 0x6ffffffc,
  version_needs = 0x6ffffffe
};

struct MappedBytes {
  std::uint64_t address;
  Span bytes;
};

struct DynamicSection {
  std::vector<MappedBytes> segments{};
  std::optional<Span> interpreter{};
  std::optional<bool> has_executable_stack{};  // nothing if the file does not say
  bool is_there = false;                       // a static program has none, and then no tags
  std::multimap<DynamicTag, std::uint64_t> tags{};
  Span strings{};
};

// For a 64-bit program or shared library. Each throws Unreadable if it is damaged.
DynamicSection read_dynamic_section(const Span& file, std::string_view header);
std::optional<std::uint64_t> tag_value(const DynamicSection& section, DynamicTag tag);
// From the address that the tag gives to the end of its segment.
std::optional<Span> table_at(const DynamicSection& section, DynamicTag tag);
std::string short_name(const Span& strings, std::uint64_t offset);
void check_dynamic_count(std::size_t count, const std::string& what);

struct SymbolVersion {
  std::uint64_t index = 0;  // by which symbols refer to it
  std::string name;
  std::string library{};  // that is to define it; empty if this file does
  bool is_weak = false;
};
// The first that a file defines is its own name.
std::vector<SymbolVersion> symbol_versions_of(const DynamicSection& section);

}  // namespace rocmprobe
