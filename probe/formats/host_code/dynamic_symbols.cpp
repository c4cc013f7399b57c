#include "formats/host_code/dynamic_symbols.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "core/lists.hpp"
#include "formats/host_code/elf.hpp"

namespace rocmprobe {
namespace {

namespace symbol_row {
constexpr std::size_t bytes = 24;
constexpr Field name{0, 4};
constexpr Field info{4, 1};
constexpr Field other{5, 1};
constexpr Field section{6, 2};
constexpr std::uint64_t local = 0;  // bindings
constexpr std::uint64_t weak = 2;
constexpr std::uint64_t thread_local_type = 6;
}  // namespace symbol_row

constexpr std::uint16_t hidden_version = 0x8000;
constexpr std::uint16_t version_index_mask = 0x7fff;
constexpr std::uint16_t first_named_version = 2;

// The symbols that the loader can find, which it does only through a table of hashes.
struct HashedRange {
  std::uint64_t first = 0;
  std::uint64_t end = 0;
};

HashedRange gnu_hashed_range(const Span& table) {
  constexpr std::string_view what = "its table of symbol hashes";
  const std::string header = table.bytes(0, 16, what);
  const std::uint64_t first = number_at(header, 4, 4);
  const std::uint64_t buckets_at = header.size() + 8 * number_at(header, 8, 4);
  const Span buckets = table.part(buckets_at, 4 * number_at(header, 0, 4), what);
  std::uint64_t last = 0;
  for_each_row(buckets, 4, [&last](std::string_view row) { last = std::max(last, number_at(row, 0, 4)); });
  if (last == 0 || last < first) return {};
  // The last hash of a chain is odd.
  const Span chains = table.from(buckets_at + buckets.size(), what);
  while (number_at(chains.bytes(4 * (last - first), 4, what), 0, 4) % 2 == 0) ++last;
  return {first, last + 1};
}

HashedRange hashed_range(const DynamicSection& section) {
  if (const auto table = table_at(section, DynamicTag::gnu_hash)) return gnu_hashed_range(*table);
  const auto table = table_at(section, DynamicTag::hash);
  return {0, table ? number_at(table->bytes(0, 8, "its table of symbol hashes"), 4, 4) : 0};
}

// From the least that a relocation asks of a symbol to the most.
enum class SymbolUse : std::uint8_t { none, call, address, copy };

bool is_copy_relocation(std::uint64_t machine, std::uint64_t type) {
  // x86-64, AArch64, POWER and RISC-V.
  constexpr std::pair<std::uint64_t, std::uint64_t> copy_types[] = {{62, 5}, {183, 1024}, {21, 19}, {243, 4}};
  return any_of(copy_types, [&](const auto& row) { return row.first == machine && row.second == type; });
}

// By each symbol's index. `most` is how many symbols there is room for.
std::vector<SymbolUse> symbol_uses(const DynamicSection& section, std::uint64_t machine, std::uint64_t most) {
  std::vector<SymbolUse> uses;
  const auto add = [&](DynamicTag start, DynamicTag size, std::uint64_t skipped, SymbolUse usual) {
    const std::uint64_t bytes = tag_value(section, size).value_or(0);
    const auto rest = bytes > 0 ? table_at(section, start) : std::nullopt;
    if (!rest || skipped >= bytes / elf_relocation::bytes) return;
    const Span table = rest->part(0, bytes, "its table of relocations");
    for_each_row(table.from(skipped * elf_relocation::bytes, "a relocation"), elf_relocation::bytes,
                 [&](std::string_view row) {
                   const std::uint64_t index = number_at(row, elf_relocation::symbol);
                   if (index >= most) damaged("a relocation names a symbol that it does not have");
                   if (index >= uses.size()) uses.resize(index + 1);
                   const bool is_copy = is_copy_relocation(machine, number_at(row, elf_relocation::type));
                   uses[index] = std::max(uses[index], is_copy ? SymbolUse::copy : usual);
                 });
  };
  add(DynamicTag::relocations, DynamicTag::relocations_size, tag_value(section, DynamicTag::relative_count).value_or(0),
      SymbolUse::address);
  add(DynamicTag::call_relocations, DynamicTag::call_relocations_size, 0, SymbolUse::call);
  return uses;
}

// Names may overlap, so a small file could otherwise take very long.
class SymbolNames {
 public:
  explicit SymbolNames(const Span& strings)
      : bytes_(strings.bytes(0, strings.size(), "its table of symbols' names")),
        allowance_(16 * bytes_.size() + limits::mebibyte) {}

  std::string_view at(std::uint64_t offset) {
    const auto end = bytes_.find('\0', offset);
    if (end == std::string::npos) damaged("a symbol's name has no end");
    if (end - offset > allowance_) damaged("its symbols' names are implausibly long");
    allowance_ -= end - offset;
    return std::string_view(bytes_).substr(offset, end - offset);
  }

 private:
  std::string bytes_;
  std::uint64_t allowance_;
};

bool is_exported(std::string_view row) {
  const std::uint64_t visibility = number_at(row, symbol_row::other) % 4;
  return number_at(row, symbol_row::section) != 0 && (visibility == 0 || visibility == 3);
}

bool by_hash(const SymbolDefinition& a, const SymbolDefinition& b) { return a.hash < b.hash; }

}  // namespace

DynamicSymbols read_dynamic_symbols(const Span& file) {
  const std::string header = file.bytes(0, elf_header::bytes, "the ELF header");
  const DynamicSection section = read_dynamic_section(file, header);
  const auto table = table_at(section, DynamicTag::symbols);
  DynamicSymbols symbols;
  if (!table) return symbols;
  for (SymbolVersion& version : symbol_versions_of(section))
    symbols.versions.emplace(version.index & version_index_mask, std::move(version));
  const HashedRange hashed = hashed_range(section);
  std::vector<SymbolUse> uses =
      symbol_uses(section, number_at(header, elf_header::machine), table->size() / symbol_row::bytes);
  const std::uint64_t count = std::max<std::uint64_t>(hashed.end, uses.size());
  const Span rows = table->part(0, count * symbol_row::bytes, "its table of symbols");
  uses.resize(count);
  const auto version_table = table_at(section, DynamicTag::symbol_versions);
  const std::string versions = version_table ? version_table->bytes(0, 2 * count, "its symbols' versions") : "";
  symbols.has_version_table = version_table.has_value();
  SymbolNames names(section.strings);

  std::size_t next = 0;
  for_each_row(rows, symbol_row::bytes, [&](std::string_view row) {
    const std::size_t index = next++;
    const std::uint64_t binding = number_at(row, symbol_row::info) / 16;
    if (binding == symbol_row::local) return;
    const std::string_view name = names.at(number_at(row, symbol_row::name));
    const auto version = static_cast<std::uint16_t>(versions.empty() ? 0 : number_at(versions, 2 * index, 2));
    // A program's copy of a library's variable is defined in the program, but is filled from the library.
    const bool is_elsewhere = number_at(row, symbol_row::section) == 0 || uses[index] == SymbolUse::copy;
    if (!is_elsewhere && is_exported(row) && index >= hashed.first && index < hashed.end)
      symbols.definitions.push_back({std::hash<std::string_view>{}(name), version});
    if (!is_elsewhere || uses[index] == SymbolUse::none) return;
    SymbolReference& reference = symbols.references.emplace_back(reference_to(std::string(name)));
    reference.version = version;
    reference.is_weak = binding == symbol_row::weak;
    reference.is_only_called =
        uses[index] == SymbolUse::call && number_at(row, symbol_row::info) % 16 != symbol_row::thread_local_type;
  });
  std::sort(symbols.definitions.begin(), symbols.definitions.end(), by_hash);
  return symbols;
}

SymbolReference reference_to(std::string name) {
  const std::size_t hash = std::hash<std::string_view>{}(name);
  return {std::move(name), hash};
}

const SymbolVersion* version_numbered(const DynamicSymbols& symbols, std::uint16_t number) {
  const auto found = symbols.versions.find(number & version_index_mask);
  return found != symbols.versions.end() && found->first >= first_named_version ? &found->second : nullptr;
}

bool defines(const DynamicSymbols& symbols, const SymbolReference& reference, const SymbolVersion* wanted) {
  const auto [first, end] = std::equal_range(symbols.definitions.begin(), symbols.definitions.end(),
                                             SymbolDefinition{reference.hash}, by_hash);
  return std::any_of(first, end, [&](const SymbolDefinition& definition) {
    const bool is_hidden = (definition.version & hidden_version) != 0;
    // A reference without a version is taken for one from before there were any, so it also gets the oldest.
    if (wanted == nullptr) return !is_hidden || (definition.version & version_index_mask) <= first_named_version;
    const SymbolVersion* version = version_numbered(symbols, definition.version);
    return version != nullptr ? version->name == wanted->name : !is_hidden;
  });
}

}  // namespace rocmprobe
