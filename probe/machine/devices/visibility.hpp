// The steps by which the runtime narrows the GPUs down, in the order that it takes them.
#pragma once

#include "host/machine.hpp"
#include "machine/devices/device.hpp"

namespace rocmprobe {

// Gives an index to each device that nothing hides yet.
void number_devices(Devices& devices);

void apply_rocr_mask(const Machine& machine, Devices& devices);
// Takes away the devices that an override made into an architecture that does not exist.
void hide_unknown_overrides(Devices& devices);
// Marks, and warns of, the visible devices that this version cannot drive.
void mark_undrivable(const std::optional<StackVersion>& stack, Devices& devices);
// HIP gives no index to a GPU that it cannot drive. Whether only the runtime can say that there is none among these.
bool is_numbering_in_doubt(const std::optional<StackVersion>& stack, const Devices& devices);
// HIP_VISIBLE_DEVICES, else CUDA_VISIBLE_DEVICES.
void apply_hip_mask(const Machine& machine, Devices& devices);
bool has_hip_mask(const Machine& machine);
// Its distinct entries; none if it is not set.
Strings hip_mask_entries(const Machine& machine);

// The masks and overrides that are set, as NAME='value'.
Strings visibility_variables(const Machine& machine);

}  // namespace rocmprobe
