// GPUs of its own for a command, for as long as it runs.
#pragma once

#include <functional>

#include "host/machine.hpp"
#include "host/supervise.hpp"
#include "requirements/gpu.hpp"
#include "requirements/lease/claims.hpp"

namespace rocmprobe {

class Lease {
 public:
  // Waits for `count` of the devices that suit, of which there must be so many. `say` gets the note if it has to.
  Lease(const Machine& machine, const Devices& devices, const GpuRequirement& wanted, std::uint64_t count,
        const std::function<void(const Findings&)>& say);

  // Set if this runs inside a lease that has too few. Nothing is held then.
  [[nodiscard]] const std::optional<Finding>& shortage() const { return shortage_; }
  [[nodiscard]] const std::vector<Device>& held() const { return held_; }
  // NAME=value, by which a lease inside this one knows that.
  [[nodiscard]] const std::string& setting() const { return setting_; }
  // For end_with_process(). It is valid as long as this is.
  [[nodiscard]] KeptResource resource() const;

 private:
  Claims claims_;
  std::optional<Finding> shortage_;
  std::vector<Device> held_;
  std::vector<GpuNumber> held_numbers_;
  std::string setting_;
};

}  // namespace rocmprobe
