// The runtime's own list of GPUs, beside the one that the kernel's topology led us to expect.
#pragma once

#include "host/machine.hpp"
#include "machine/devices/hip_runtime.hpp"

namespace rocmprobe {

// The runtime's GPUs, each with its index and its entry for a mask.
Devices listed_by_runtime(const Machine& machine, const RuntimeAnswer& runtime, const std::string& library);

// Whether it lists the processors that were expected, in their order.
bool lists_as_expected(const RuntimeAnswer& runtime, const Devices& expected);

// `expected` with the runtime's features. If it lists other processors, its list alone. A difference is a warning.
Devices as_runtime_decides(const Machine& machine, Devices expected, const RuntimeAnswer& runtime,
                           const std::string& library);

// Takes back the warnings that the devices, as the runtime lists them, show to be wrong.
void drop_refuted_warnings(Devices& listed);

Finding runtime_failure(const Message& problem, const std::string& library);

}  // namespace rocmprobe
