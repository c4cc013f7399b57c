#include "formats/host_code/call_sites.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace rocmprobe {
namespace {

constexpr std::size_t context_bytes = 96;  // a call's arguments are loaded within this distance

constexpr std::size_t code_stride = 1U << 20U;

// The instructions that load an address as an argument: `lea offset(%rip), reg`, by its prefix and its register's byte,
// and `mov $address, reg` in a program that is not position-independent.
struct ArgumentForms {
  std::string_view lea_prefix;
  std::string_view lea_registers;
  std::string_view mov_opcodes;
};

ArgumentForms argument_forms(Abi abi, bool registers_bundle) {
  if (abi == Abi::windows)  // rcx; r8 and r9
    return registers_bundle ? ArgumentForms{"\x48\x8d", "\x0d", ""} : ArgumentForms{"\x4c\x8d", "\x05\x0d", ""};
  // rdi; rdx and rcx
  return registers_bundle ? ArgumentForms{"\x48\x8d", "\x3d", "\xbf"}
                          : ArgumentForms{"\x48\x8d", "\x15\x0d", "\xba\xb9"};
}

bool is_plt(const Section& section) { return starts_with(section.name, ".plt"); }

// A stub is `jmp *slot(%rip)`. In a PLT it may come after endbr64, a bnd prefix, or mold's load of an index.
void add_stubs(const Section& section, const Gateways& slots, Gateways& gateways) {
  constexpr std::size_t jump_bytes = 6;
  for (std::uint64_t start = 0; start < section.bytes.size(); start += code_stride) {
    const std::string code = section.bytes.peek(start, code_stride + jump_bytes - 1);
    for (auto at = code.find("\xff\x25"); at != std::string::npos && at + jump_bytes <= code.size();
         at = code.find("\xff\x25", at + 1)) {
      const std::uint64_t offset = start + at;
      const std::uint64_t target = section.address + offset + jump_bytes + signed_offset_at(code, at + 2);
      for (const Gateway& slot : slots) {
        if (slot.address != target || gateways.size() >= 64) continue;
        for (const std::size_t alignment : {8U, 16U})
          gateways.push_back(
              {section.address + offset - (is_plt(section) ? offset % alignment : 0), false, slot.registers_bundle});
      }
    }
  }
}

Addresses loaded_addresses(std::string_view before, std::uint64_t call_address, const ArgumentForms& forms) {
  Addresses addresses;
  for (std::size_t end = before.size(); end >= 5; --end) {
    const std::string_view form = before.substr(end - 5, 1);
    if (end >= 7 && before.substr(end - 7, 2) == forms.lea_prefix && contains(forms.lea_registers, form)) {
      addresses.push_back(call_address - (before.size() - end) + signed_offset_at(before, end - 4));
    } else if (contains(forms.mov_opcodes, form)) {
      addresses.push_back(number_at(before, end - 4, 4));
    }
  }
  return addresses;
}

Addresses direct_calls(std::string_view code, std::uint64_t address) {
  Addresses targets;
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
  const Gateway* reached = nullptr;
  for (const Gateway& gateway : gateways) {
    if (gateway.address == address) return nullptr;  // a stub's own jump
    if (gateway.address == target && gateway.is_slot != is_direct) reached = &gateway;
  }
  return reached;
}

void scan_code(const Section& section, Abi abi, const Gateways& gateways, std::vector<CallSite>& sites) {
  std::uint64_t last_call = 0;
  for (std::uint64_t start = 0; start < section.bytes.size(); start += code_stride) {
    const auto lead = static_cast<std::size_t>(std::min<std::uint64_t>(start, context_bytes));
    const std::string code = section.bytes.peek(start - lead, lead + code_stride + context_bytes) + '\0';
    const std::uint64_t base = section.address + start - lead;
    const char* data = code.data();
    const std::size_t end = std::min(lead + code_stride, code.size() - std::min<std::size_t>(code.size(), 5));
    for (std::size_t at = lead; at < end; ++at) {
      if (data[at] != '\xe8' && data[at] != '\xe9' && data[at] != '\xff') continue;
      const Gateway* gateway = gateway_reached(data + at, base + at, gateways);
      if (gateway == nullptr) continue;
      const auto reach = static_cast<std::size_t>(std::min<std::uint64_t>({at, context_bytes, base + at - last_call}));
      CallSite site{base + at, gateway->registers_bundle, {}, {}};
      site.arguments = loaded_addresses(std::string_view(code).substr(at - reach, reach), site.address,
                                        argument_forms(abi, site.registers_bundle));
      if (site.registers_bundle)
        site.calls_after = direct_calls(std::string_view(code).substr(at + 5, context_bytes - 5), site.address + 5);
      last_call = site.address;
      sites.push_back(std::move(site));
    }
  }
}

}  // namespace

void add_slot(std::string_view function, std::uint64_t address, Gateways& slots) {
  const bool registers_bundle = function == register_bundle_function;
  if ((registers_bundle || function == register_kernel_function) && slots.size() < 16)
    slots.push_back({address, true, registers_bundle});
}

std::vector<CallSite> find_registration_calls(const ObjectFile& file, Abi abi, const Gateways& slots) {
  if (slots.empty()) return {};
  Gateways gateways = slots;
  for (const Section& section : file.sections) {
    if (abi == Abi::windows ? section.is_code : is_plt(section)) add_stubs(section, slots, gateways);
  }
  std::vector<CallSite> sites;
  for (const Section& section : file.sections) {
    if (section.is_code && !is_plt(section)) scan_code(section, abi, gateways, sites);
  }
  std::sort(sites.begin(), sites.end(), [](const CallSite& a, const CallSite& b) { return a.address < b.address; });
  return sites;
}

}  // namespace rocmprobe
