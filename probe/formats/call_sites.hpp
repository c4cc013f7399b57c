// Calls to the HIP runtime in linked x86-64 code, found by matching bytes.
#pragma once

#include "formats/object_file.hpp"

namespace rocmprobe {

struct CallSite {
  std::uint64_t address = 0;
  bool registers_bundle = false;  // __hipRegisterFatBinary, and not __hipRegisterFunction
  // The addresses that were loaded just before, nearest first: into rdi for a bundle, into rdx or rcx for a kernel.
  std::vector<std::uint64_t> arguments;
  std::vector<std::uint64_t> calls_after;  // for a bundle: what may be the targets of the next direct calls
};

// In order of address.
std::vector<CallSite> find_registration_calls(const ObjectFile& elf);

// Where each function begins, in order, as the unwinder knows it. Empty if the binary does not say.
std::vector<std::uint64_t> function_starts(const ObjectFile& elf);

}  // namespace rocmprobe
