// AMD's GPUs on the PCI bus, beside those that the kernel's topology has.
#pragma once

#include "core/finding.hpp"
#include "host/machine.hpp"

namespace rocmprobe {

// What a topology node says of its card. Old kernels give no domain.
struct PciPlace {
  std::optional<std::uint64_t> domain;
  std::optional<std::uint64_t> location;  // bus, device and function, with the number of a partition mixed in
  std::uint64_t pci_id = 0;
};

struct TakenCards {
  std::vector<PciPlace> places;  // one for each GPU node that could be read
  bool is_share = false;         // this container or job was not given every node
};

// A finding for each card that has no node. It is a note where that looks meant, and otherwise a warning.
Findings find_untaken_cards(const Machine& machine, const TakenCards& taken);

}  // namespace rocmprobe
