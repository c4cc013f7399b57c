// The symbols that a program or a shared library offers to the dynamic loader, and those that it asks of it.
#pragma once

#include "formats/host_code/dynamic_section.hpp"

namespace rocmprobe {

// Names take megabytes in a large library, so only their hashes are kept.
struct SymbolDefinition {
  std::size_t hash = 0;
  std::uint16_t version = 0;  // an index, and a flag that hides it from references without a version
};

// One that a relocation needs, and that the file cannot supply itself.
struct SymbolReference {
  std::string name;
  std::size_t hash = 0;
  std::uint16_t version = 0;   // its index in the file that has the reference; 0 for none
  bool is_only_called = true;  // so that it may be looked up at its first call
  bool is_weak = false;
};

struct DynamicSymbols {
  std::vector<SymbolDefinition> definitions{};  // by hash
  std::vector<SymbolReference> references{};
  std::map<std::uint64_t, SymbolVersion> versions{};  // by index
  bool has_version_table = false;
};

// For a file of which read_dynamic() says that it is loadable. Throws Unreadable if it is damaged.
DynamicSymbols read_dynamic_symbols(const Span& file);

SymbolReference reference_to(std::string name);
// Null for a symbol that has none.
const SymbolVersion* version_numbered(const DynamicSymbols& symbols, std::uint16_t number);
// Whether the loader would take one of these definitions for a reference that asks for that version.
bool defines(const DynamicSymbols& symbols, const SymbolReference& reference, const SymbolVersion* wanted);

}  // namespace rocmprobe
