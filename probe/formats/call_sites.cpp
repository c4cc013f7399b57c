#include "formats/call_sites.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "formats/elf.hpp"

namespace rocmprobe {
namespace {

// An address through which one of the two functions is reached.
struct Gateway {
  std::uint64_t address = 0;
  bool is_slot = false;  // in the global offset table, and not a stub that jumps through it
  bool registers_bundle = false;
};
using Gateways = std::vector<Gateway>;

constexpr std::size_t context_bytes = 96;  // a call's arguments are loaded within this distance

Gateways find_slots(const ObjectFile& elf) {
  Gateways slots;
  for (const Section& section : elf.sections) {
    if (section.kind != SectionKind::relocations || !section.is_mapped || section.linked_section == 0) continue;
    const SymbolTable symbols(elf, section_at(elf, section.linked_section));
    const auto for_kernel = symbols.find("__hipRegisterFunction");
    const auto for_bundle = symbols.find("__hipRegisterFatBinary");
    for_each_relocation(section, [&](const Relocation& relocation) {
      const bool is_ours = relocation.symbol == for_kernel || relocation.symbol == for_bundle;
      if (is_ours && slots.size() < 16) slots.push_back({relocation.offset, true, relocation.symbol == for_bundle});
    });
  }
  return slots;
}

// A stub is `jmp *slot(%rip)`, perhaps after endbr64, a bnd prefix, or mold's load of an index.
void add_stubs(const Section& plt, Gateways& gateways) {
  const std::string code = plt.bytes.bytes(0, plt.bytes.size(), "its PLT");
  const std::size_t slots = gateways.size();
  for (auto at = code.find("\xff\x25"); at != std::string::npos && at + 6 <= code.size();
       at = code.find("\xff\x25", at + 1)) {
    const std::uint64_t target = plt.address + at + 6 + signed_offset_at(code, at + 2);
    for (std::size_t i = 0; i < slots && gateways.size() < 64; ++i) {
      if (!gateways[i].is_slot || gateways[i].address != target) continue;
      for (const std::size_t alignment : {8U, 16U})
        gateways.push_back({plt.address + at - at % alignment, false, gateways[i].registers_bundle});
    }
  }
}

// `lea offset(%rip), reg`, or `mov $address, reg` in a program that is not position-independent.
std::vector<std::uint64_t> loaded_addresses(std::string_view before, std::uint64_t call_address, bool into_rdi) {
  const std::string_view lea_forms = into_rdi ? "\x3d" : "\x15\x0d";
  const std::string_view mov_forms = into_rdi ? "\xbf" : "\xba\xb9";
  std::vector<std::uint64_t> addresses;
  for (std::size_t end = before.size(); end >= 5; --end) {
    const std::string_view form = before.substr(end - 5, 1);
    if (end >= 7 && before.substr(end - 7, 2) == "\x48\x8d" && contains(lea_forms, form)) {
      addresses.push_back(call_address - (before.size() - end) + signed_offset_at(before, end - 4));
    } else if (contains(mov_forms, form)) {
      addresses.push_back(number_at(before, end - 4, 4));
    }
  }
  return addresses;
}

std::vector<std::uint64_t> direct_calls(std::string_view code, std::uint64_t address) {
  std::vector<std::uint64_t> targets;
  for (std::size_t at = 0; at + 5 <= code.size(); ++at) {
    if (code[at] == '\xe8') targets.push_back(address + at + 5 + signed_offset_at(code, at + 1));
  }
  return targets;
}

// The gateway that the instruction at `code` calls or jumps to.
const Gateway* gateway_reached(const char* code, std::uint64_t address, const Gateways& gateways) {
  const bool is_direct = code[0] == '\xe8' || code[0] == '\xe9';
  if (!is_direct && (code[0] != '\xff' || (code[1] != '\x15' && code[1] != '\x25'))) return nullptr;
  const std::size_t length = is_direct ? 5 : 6;
  const std::uint64_t target = address + length + signed_offset_at({code, length}, length - 4);
  for (const Gateway& gateway : gateways) {
    if (gateway.address == target && gateway.is_slot != is_direct) return &gateway;
  }
  return nullptr;
}

void scan_code(const Section& section, const Gateways& gateways, std::vector<CallSite>& sites) {
  constexpr std::size_t stride = 1U << 20U;
  std::uint64_t last_call = 0;
  for (std::uint64_t start = 0; start < section.bytes.size(); start += stride) {
    const auto lead = static_cast<std::size_t>(std::min<std::uint64_t>(start, context_bytes));
    const std::string code = section.bytes.peek(start - lead, lead + stride + context_bytes) + '\0';
    const std::uint64_t base = section.address + start - lead;
    const char* data = code.data();
    const std::size_t end = std::min(lead + stride, code.size() - std::min<std::size_t>(code.size(), 5));
    for (std::size_t at = lead; at < end; ++at) {
      if (data[at] != '\xe8' && data[at] != '\xe9' && data[at] != '\xff') continue;
      const Gateway* gateway = gateway_reached(data + at, base + at, gateways);
      if (gateway == nullptr) continue;
      const auto reach = static_cast<std::size_t>(std::min<std::uint64_t>({at, context_bytes, base + at - last_call}));
      CallSite site{base + at, gateway->registers_bundle, {}, {}};
      site.arguments =
          loaded_addresses(std::string_view(code).substr(at - reach, reach), site.address, site.registers_bundle);
      if (site.registers_bundle)
        site.calls_after = direct_calls(std::string_view(code).substr(at + 5, context_bytes - 5), site.address + 5);
      last_call = site.address;
      sites.push_back(std::move(site));
    }
  }
}

bool is_plt(const Section& section) { return starts_with(section.name, ".plt"); }

}  // namespace

std::vector<CallSite> find_registration_calls(const ObjectFile& elf) {
  Gateways gateways = find_slots(elf);
  if (gateways.empty()) return {};
  for (const Section& section : elf.sections) {
    if (is_plt(section)) add_stubs(section, gateways);
  }
  std::vector<CallSite> sites;
  for (const Section& section : elf.sections) {
    if (section.is_code && !is_plt(section)) scan_code(section, gateways, sites);
  }
  std::sort(sites.begin(), sites.end(), [](const CallSite& a, const CallSite& b) { return a.address < b.address; });
  return sites;
}

std::vector<std::uint64_t> function_starts(const ObjectFile& elf) {
  // Every linker writes this table in one form: 4-byte offsets from the section's start.
  const Section* index = find_section(elf, ".eh_frame_hdr");
  constexpr std::size_t header_bytes = 12;
  constexpr Field function_count{8, 4};
  constexpr std::size_t row_bytes = 8;
  if (index == nullptr || index->bytes.size() < header_bytes || index->bytes.peek(0, 4) != "\x01\x1b\x03\x3b")
    return {};
  std::vector<std::uint64_t> starts;
  const std::uint64_t count = number_at(index->bytes.peek(0, header_bytes), function_count);
  const Span table = index->bytes.part(header_bytes, count * row_bytes, "its table of functions");
  for_each_row(table, row_bytes,
               [&](std::string_view row) { starts.push_back(index->address + signed_offset_at(row, 0)); });
  std::sort(starts.begin(), starts.end());
  return starts;
}

}  // namespace rocmprobe
