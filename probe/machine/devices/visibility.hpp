// The steps by which the runtime narrows the GPUs down, in the order that it takes them.
#pragma once

#include "host/machine.hpp"
#include "machine/devices/device.hpp"

namespace rocmprobe {

// Gives an index to each device that nothing hides yet.
void number_devices(Devices& devices);

// A topology's devices as the HSA runtime has them: with overrides, ROCR_VISIBLE_DEVICES and their modes.
Devices as_rocr_sees(const Machine& machine, const std::optional<StackVersion>& stack, bool saved, Devices devices);
// What HIP makes of those: mark_undrivable(), and then HIP_VISIBLE_DEVICES, else CUDA_VISIBLE_DEVICES.
Devices as_hip_sees(const Machine& machine, const std::optional<StackVersion>& stack, Devices devices);
// Marks, and warns of, the visible devices that this version cannot drive. Marks those of which the table cannot say.
void mark_undrivable(const std::optional<StackVersion>& stack, Devices& devices);

// Whether the table cannot say of some visible GPU that this version drives it, or that it does not.
bool is_driving_in_doubt(const std::optional<StackVersion>& stack, const Devices& devices);
// HIP gives no index to a GPU that it cannot drive. Whether only the runtime can say that there is none among these.
bool is_numbering_in_doubt(const std::optional<StackVersion>& stack, const Devices& devices);
// For one who sets a mask: a GPU that comes after one in doubt is in doubt too.
Devices with_doubtful_indices(Devices devices);
// To follow "and": why only the runtime can tell about those of `gpus` that HIP may not drive. And what to do.
Message doubt_in_words(const std::vector<Device>& gpus);
Message doubt_fix();

bool has_hip_mask(const Machine& machine);
// Its distinct entries; none if it is not set.
Strings hip_mask_entries(const Machine& machine, const std::optional<StackVersion>& stack);

// The masks and overrides that are set, as NAME='value'.
Strings visibility_variables(const Machine& machine);

}  // namespace rocmprobe
