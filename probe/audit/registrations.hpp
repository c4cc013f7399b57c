// The kernels that a binary's host code registers with the HIP runtime.
#pragma once

#include "audit/elf.hpp"

namespace rocmprobe {

struct Registration {
  std::string name;
  std::optional<std::uint64_t> bundle_address;  // where it could be paired with its bundle
};

struct Registrations {
  std::vector<Registration> kernels;
  std::size_t unread = 0;  // calls whose kernel could not be named
};

// x86-64 only.
Registrations read_registrations(const Elf& elf);

}  // namespace rocmprobe
