#include "requirements/lease/lease.hpp"

#include <algorithm>

#include "host/path.hpp"
#include "host/process_table.hpp"
#include "machine/devices/kfd.hpp"
#include "machine/devices/visibility.hpp"
#include "requirements/lease/queue.hpp"

namespace rocmprobe {
namespace {

// Every user has /dev/shm, whatever their TMPDIR, and so has a container with --ipc=host.
std::string lease_folder(const Machine& machine) {
  std::string named = variable_text(machine, "ROCMPROBE_LEASE_DIR");
  if (is_absolute(named)) return named;
  if (!named.empty()) {
    refuse(malformed(Code::usage,
                     "ROCMPROBE_LEASE_DIR is " + in_quotes(named) + ", which depends on the current folder",
                     "give an absolute path"));
  }
  return is_live(machine) || machine.sysroot == "/" ? "/dev/shm" : machine.sysroot;
}

// The same for every process, whatever its masks. A UUID would not do: partitions share one, and some GPUs have none.
GpuNumber lease_number(const Machine& machine, const Devices& devices, const Device& device) {
  constexpr GpuNumber first_by_index = gpu_numbers / 2;
  if (device.render_minor != 0 && device.render_minor < first_by_index) return device.render_minor;
  const std::vector<Device> of_kfd = read_kfd(machine).devices.all;
  if (!of_kfd.empty() && of_kfd[0].render_minor != 0) {
    refuse(undecided(
        Code::requirement_undecided, "cannot tell which of the kernel's GPUs are those of " + devices.source,
        "leave out --devices-from (ROCMPROBE_DEVICES_FROM), or hide any GPU that HIP lacks with ROCR_VISIBLE_DEVICES",
        devices.source));
  }
  const auto index = parse_unsigned(device.mask_entry);
  const bool is_renumbered =
      variable(machine, "ROCR_VISIBLE_DEVICES") || (devices.is_saved_output && has_hip_mask(machine));
  if (index && *index < first_by_index && !is_renumbered) return first_by_index + *index;
  refuse(undecided(
      Code::requirement_undecided,
      "cannot tell which of the machine's GPUs are left by " + in_words(visibility_variables(machine)),
      "use --devices-from kfd; where there is no KFD, as on WSL, mask only with indices in HIP_VISIBLE_DEVICES",
      devices.source));
}

// "process 4211 (alice, pytest)". A command's arguments may be secret, and this may be another user's log.
std::string holder_in_words(const Claim& claim) {
  if (claim.process <= 0) return "a process in another container";
  const Strings command = process_command(claim.process);
  const auto dashes = std::find(command.begin(), command.end(), "--");
  Strings about;
  if (const std::string user = process_user(claim.process); !user.empty()) about.push_back(user);
  if (command.end() - dashes > 1) about.push_back(file_name(dashes[1]));
  return "process " + std::to_string(claim.process) + (about.empty() ? "" : " (" + join(about, ", ") + ")");
}

std::string holders_in_words(const std::vector<Claim>& claims) {
  Strings names;
  for (const Claim& claim : claims) add_distinct(names, holder_in_words(claim));
  return in_words(names);
}

Finding waiting_note(const GpuRequirement& wanted, std::uint64_t count, const Blockers& blockers) {
  Strings reasons;
  if (!blockers.holders.empty()) reasons.push_back("held by " + holders_in_words(blockers.holders));
  if (!blockers.ahead.empty()) reasons.push_back("behind " + holders_in_words(blockers.ahead) + " in the queue");
  return note(Code::lease_waiting,
              "waiting for " + counted(count, "GPU") + conditions_in_words(wanted, count) + ": " + join(reasons, "; "),
              "wait, or end those processes");
}

// HIP keeps one of these open from its first call: the kernel's driver, or WSL's.
bool uses_a_gpu(int process) {
  return any_of(process_open_files(process),
                [](const std::string& path) { return ends_with(path, "/dev/kfd") || ends_with(path, "/dev/dxg"); });
}

}  // namespace

Lease::Lease(const Machine& machine, const Devices& devices, const GpuRequirement& wanted, std::uint64_t count,
             const std::function<void(const Findings&)>& say)
    : claims_(lease_folder(machine), "set ROCMPROBE_LEASE_DIR to a folder that all who share these GPUs can read") {
  const std::vector<Device> suited = suited_devices(devices, wanted);
  std::vector<GpuNumber> numbers;
  for (const Device& device : suited) {
    numbers.push_back(lease_number(machine, devices, device));
    if (std::count(numbers.begin(), numbers.end(), numbers.back()) == 1) continue;
    refuse(undecided(Code::requirement_undecided,
                     "cannot tell two GPUs apart: both have render node " + std::to_string(numbers.back()),
                     "if this is a saved topology, copy it again with `cp -r`", devices.source));
  }

  const auto on_wait = [&](const Blockers& blockers) { say({waiting_note(wanted, count, blockers)}); };
  const Turn turn = wait_for_turn(machine, claims_, numbers, count, on_wait);
  for (const GpuNumber gpu : turn.gpus)
    held_.push_back(suited[static_cast<std::size_t>(std::find(numbers.begin(), numbers.end(), gpu) - numbers.begin())]);
  if (held_.empty()) {
    shortage_ =
        unmet(Code::requirement_unmet,
              "this needs " + counted(count, "GPU") + conditions_in_words(wanted, count) +
                  ", and runs inside a lease that has " + std::to_string(turn.in_reach) + " of the visible ones",
              "give the outer lease enough GPUs, and leave its HIP_VISIBLE_DEVICES as it is");
  }
  held_numbers_ = turn.gpus;
  setting_ = lease_setting(machine, claims_);
}

KeptResource Lease::resource() const {
  const auto share = [this] {
    for (const GpuNumber gpu : held_numbers_) claims_.hold(gpu);
  };
  return {share, uses_a_gpu};
}

}  // namespace rocmprobe
