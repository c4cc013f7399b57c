// Calls to the HIP runtime in linked x86-64 code, found by matching bytes.
#pragma once

#include "formats/host_code/object_file.hpp"

namespace rocmprobe {

inline constexpr std::string_view register_kernel_function = "__hipRegisterFunction";
inline constexpr std::string_view register_bundle_function = "__hipRegisterFatBinary";

enum class Abi { system_v, windows };

using Addresses = std::vector<std::uint64_t>;

// An address through which one of the two functions is reached.
struct Gateway {
  std::uint64_t address = 0;
  bool is_slot = false;  // that the loader fills, and not a stub that jumps through one
  bool registers_bundle = false;
};
using Gateways = std::vector<Gateway>;
// Adds nothing for any other function.
void add_slot(std::string_view function, std::uint64_t address, Gateways& slots);

struct CallSite {
  std::uint64_t address = 0;
  bool registers_bundle = false;
  // The addresses that were loaded just before, nearest first: as a bundle's first argument, or a kernel's third or
  // fourth.
  Addresses arguments;
  Addresses calls_after;  // for a bundle: what may be the targets of the next direct calls
};

// In order of address.
std::vector<CallSite> find_registration_calls(const ObjectFile& file, Abi abi, const Gateways& slots);

}  // namespace rocmprobe
