#include "formats/host_code/registrations.hpp"

#include <algorithm>
#include <map>

#include "formats/host_code/elf.hpp"
#include "formats/host_code/host_binary.hpp"

namespace rocmprobe {
namespace {

using AddressMap = std::map<std::uint64_t, std::uint64_t>;

// The new offload driver lists the kernels in a table, which one loop registers.
struct EntryTable {
  std::string_view section;
  std::size_t row_bytes;
  Field name;
  Field variable_size;
  Field offload_kind;  // the old table has none
  Field flags;
};
constexpr EntryTable entry_tables[] = {{"llvm_offload_entries", 56, {24, 8}, {32, 8}, {10, 2}, {12, 4}},
                                       {"llvm_off", 56, {24, 8}, {32, 8}, {10, 2}, {12, 4}},
                                       {"hip_offloading_entries", 32, {8, 8}, {16, 8}, {0, 0}, {24, 4}}};

const EntryTable* entry_table_of(const Section& section) {
  for (const EntryTable& table : entry_tables) {
    if (table.section == section.name) return &table;
  }
  return nullptr;
}

bool is_hip_entry(const EntryTable& table, std::string_view row) {
  const std::uint64_t kind = number_at(row, table.offload_kind);
  return table.offload_kind.width == 0 || kind == 3 || kind == 4;
}

// The name at this place in a section of constants; empty if what is there is no symbol's name.
std::string kernel_name_at(const Section* section, std::uint64_t offset) {
  if (section == nullptr || section->is_writable || section->is_code || offset >= section->bytes.size()) return {};
  // In a Windows image, .llvm.rodata.offloading has a shorter name.
  const std::string& name = section->name;
  if (!contains(name, ".rodata") && !starts_with(name, ".rdata") && name != ".llvm" && name != ".llvm.ro") return {};
  const auto is_symbol_character = [](char c) {
    return is_letter(c) || is_digit(c) || c == '_' || c == '.' || c == '$' || !is_ascii(c);
  };
  const std::string head = section->bytes.peek(offset, 256);
  const auto stop = std::find_if_not(head.begin(), head.end(), is_symbol_character);
  if (stop != head.end()) return *stop == '\0' ? std::string(head.begin(), stop) : "";
  return section->bytes.c_string(offset, "a kernel's name");
}

std::map<std::uint64_t, std::string> names_at(const ObjectFile& file, const Addresses& addresses) {
  std::map<std::uint64_t, std::string> names;
  for (const std::uint64_t address : addresses) names[address];
  for (auto& [address, name] : names) {
    const Section* section = section_holding(file, address);
    if (section != nullptr) name = kernel_name_at(section, address - section->address);
  }
  return names;
}

// The pointers stored at these addresses, as they are once the loader has relocated them.
AddressMap pointers_at(const ObjectFile& file, const Addresses& addresses) {
  AddressMap pointers;
  for (const std::uint64_t address : addresses) pointers[address] = 0;
  for (auto& [address, pointer] : pointers) {
    const Section* section = section_holding(file, address);
    const std::string bytes = section != nullptr ? section->bytes.peek(address - section->address, 8) : "";
    if (bytes.size() == 8) pointer = number_at(bytes, 0, 8);
  }
  constexpr std::uint64_t relative = 8;
  for (const Section& section : file.sections) {
    if (section.kind != SectionKind::relocations || !section.is_mapped || pointers.empty()) continue;
    for_each_relocation(section, [&pointers](const Relocation& relocation) {
      const auto found = pointers.find(relocation.offset);
      if (found != pointers.end()) found->second = relocation.type == relative ? relocation.addend : 0;
    });
  }
  return pointers;
}

void add_unpaired(const std::string& name, Registrations& result) {
  if (name.empty()) {
    ++result.unread;
  } else {
    result.kernels.push_back({name, std::nullopt});
  }
}

Registrations from_entry_table(const ObjectFile& file) {
  Addresses name_fields;
  for (const Section& section : file.sections) {
    const EntryTable* table = entry_table_of(section);
    if (table == nullptr) continue;
    std::uint64_t address = section.address;
    for_each_row(section.bytes, table->row_bytes, [&](std::string_view row) {
      const std::uint64_t kind = number_at(row, table->offload_kind);
      const bool is_openmp = kind == 1 && number_at(row, table->flags) == 0;
      if ((is_hip_entry(*table, row) || is_openmp) && number_at(row, table->variable_size) == 0)
        name_fields.push_back(address + table->name.offset);
      address += row.size();
    });
  }
  Addresses strings;
  for (const auto& field : pointers_at(file, name_fields)) strings.push_back(field.second);
  Registrations result;
  for (const auto& named : names_at(file, strings)) add_unpaired(named.second, result);
  return result;
}

// Pairs each function that registers kernels with its bundle. That function is the constructor that registers the
// bundle or, in a large translation unit, one that the constructor calls. A function that fits two bundles is left
// unpaired.
AddressMap bundles_by_function(const ObjectFile& file, const std::vector<CallSite>& sites, const Addresses& starts) {
  const Section* wrappers = find_section(file, SectionUse::wrappers);
  const auto wrapper_field = [&](const CallSite& site) -> std::uint64_t {
    for (const std::uint64_t address : site.arguments) {
      if (wrappers != nullptr && section_holding(file, address) == wrappers)
        return address + hip_wrapper::bundle_address.offset;
    }
    return 0;
  };
  Addresses fields;
  for (const CallSite& site : sites) {
    if (site.registers_bundle) fields.push_back(wrapper_field(site));
  }
  AddressMap pointers = pointers_at(file, fields);
  AddressMap bundles;
  for (const CallSite& site : sites) {
    const auto next = std::upper_bound(starts.begin(), starts.end(), site.address);
    if (!site.registers_bundle || next == starts.begin()) continue;
    const std::uint64_t field = wrapper_field(site);
    const std::uint64_t bundle = field == 0 ? 0 : pointers[field];
    Addresses functions = site.calls_after;
    functions.push_back(*(next - 1));
    for (const std::uint64_t function : functions) {
      const auto [entry, is_new] = bundles.emplace(function, bundle);
      if (!is_new && entry->second != bundle) entry->second = 0;
    }
  }
  return bundles;
}

}  // namespace

bool has_hip_entries(const ObjectFile& file) {
  bool has_one = false;
  for (const Section& section : file.sections) {
    const EntryTable* table = entry_table_of(section);
    if (table == nullptr || section.bytes.size() % table->row_bytes != 0) continue;
    for_each_row(section.bytes, table->row_bytes,
                 [&](std::string_view row) { has_one = has_one || is_hip_entry(*table, row); });
  }
  return has_one;
}

Registrations linked_registrations(const ObjectFile& file, Abi abi, const Gateways& slots, Addresses starts) {
  const std::vector<CallSite> sites = find_registration_calls(file, abi, slots);
  std::sort(starts.begin(), starts.end());
  AddressMap bundles = bundles_by_function(file, sites, starts);
  Addresses arguments;
  for (const CallSite& site : sites) {
    if (!site.registers_bundle) append(arguments, site.arguments);
  }
  auto names = names_at(file, arguments);

  Registrations result = from_entry_table(file);
  // The loop over the table has no name before its call.
  const bool has_table = any_of(file.sections, entry_table_of);
  for (const CallSite& site : sites) {
    if (site.registers_bundle) continue;
    const auto named =
        std::find_if(site.arguments.begin(), site.arguments.end(), [&names](auto at) { return !names[at].empty(); });
    if (named == site.arguments.end()) {
      result.unread += has_table ? 0 : 1;
      continue;
    }
    const auto next = std::upper_bound(starts.begin(), starts.end(), site.address);
    const std::uint64_t bundle = next == starts.begin() ? 0 : bundles[*(next - 1)];
    result.kernels.push_back({names[*named], bundle == 0 ? std::nullopt : std::optional(bundle)});
  }
  return result;
}

// Each call and each name is a reference, the name's shortly before the call's.
void add_unlinked_registrations(std::vector<Reference> references, Registrations& result) {
  std::sort(references.begin(), references.end(),
            [](const Reference& a, const Reference& b) { return a.offset < b.offset; });
  for (std::size_t call = 0; call < references.size(); ++call) {
    if (!references[call].registers_kernel) continue;
    std::string name;
    for (std::size_t i = call; name.empty() && i-- > 0 && call - i <= 4 && !references[i].registers_kernel;)
      name = kernel_name_at(references[i].section, references[i].section_offset);
    add_unpaired(name, result);
  }
}

}  // namespace rocmprobe
