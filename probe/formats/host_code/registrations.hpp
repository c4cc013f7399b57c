// The kernels that x86-64 host code registers with the HIP runtime, whatever its file's format.
#pragma once

#include "formats/host_code/call_sites.hpp"
#include "formats/host_code/kernels.hpp"

namespace rocmprobe {

// `starts` is where each function begins, as the unwinder knows it. Without them, no kernel is paired with its bundle.
Registrations linked_registrations(const ObjectFile& file, Abi abi, const Gateways& slots, Addresses starts);

// Whether the new offload driver's table lists anything for HIP.
bool has_hip_entries(const ObjectFile& file);

// A relocation in code that is not yet linked.
struct Reference {
  std::uint64_t offset = 0;
  bool registers_kernel = false;
  const Section* section = nullptr;  // what it points into, if that is in this file
  std::uint64_t section_offset = 0;
};
// From the references of one section.
void add_unlinked_registrations(std::vector<Reference> references, Registrations& result);

}  // namespace rocmprobe
