#include "machine/devices/access.hpp"

namespace rocmprobe {

Finding access_problem(const std::string& path, std::error_code error) {
  const std::string message = "the GPUs cannot be used: " + path;
  if (error == std::errc::permission_denied) {
    return warning(Code::device_permission_denied, message + " is closed to this user (" + error.message() + ")",
                   "run `sudo usermod -aG render,video $USER`, then log out and in; for a container, add "
                   "`--group-add $(stat -c %g /dev/kfd)` to `docker run`",
                   path);
  }
  const std::string reason = " cannot be opened (" + error.message() + ")";
  const bool is_missing = error == std::errc::no_such_file_or_directory;
  if (is_missing || error == std::errc::operation_not_permitted) {
    return warning(Code::device_node_missing, message + (is_missing ? " is missing" : reason),
                   "start the container with `--device /dev/kfd --device /dev/dri`; under a scheduler, request a GPU; "
                   "elsewhere, see `sudo dmesg | grep amdgpu`",
                   path);
  }
  const bool is_passing =
      error == std::errc::resource_unavailable_try_again || error == std::errc::device_or_resource_busy;
  return warning(Code::device_open_failed, message + " is there, but" + reason,
                 is_passing
                     ? "the driver may be resetting a GPU: try again, then see `sudo dmesg | grep amdgpu`, and reboot"
                     : "see `sudo dmesg | grep -E 'amdgpu|kfd'`: the driver may have failed to start the GPU, as "
                       "with a kernel or firmware that is too old for it",
                 path);
}

void explain_wsl(const Machine& machine, const std::optional<StackVersion>& stack, bool has_bridge, Devices& devices) {
  if (devices.status != DeviceStatus::no_gpu && devices.status != DeviceStatus::failed) return;
  if (variable_text(machine, "HSA_ENABLE_DXG_DETECTION") == "1" || (stack && !(stack->known.version < Version{7, 13})))
    return;
  if (devices.is_gpu_unsupported) return;  // so the runtime did look for it
  Finding& reason = devices.findings.back();
  reason.fix =
      "on WSL, set HSA_ENABLE_DXG_DETECTION=1, without which a ROCm older than 7.13 does not look for the GPU "
      "through librocdxg; otherwise, " +
      reason.fix;
  // Every WSL has /dev/dxg, but only one that is meant to use an AMD GPU has that library.
  if (has_bridge) reason.level = Level::warning;
}

Finding no_driver_note(const std::string& from) {
  return note(Code::no_driver, "no AMD GPU driver is loaded",
              "if this machine has an AMD GPU, run `sudo modprobe amdgpu`, or in a container on WSL add `--device "
              "/dev/dxg`; a build needs none",
              from);
}

Finding no_gpu_note(const std::string& from) {
  return note(
      Code::no_gpu, "the driver is loaded, and lists no GPU",
      "building needs none; if this machine has an AMD GPU, see `sudo dmesg | grep amdgpu`, and update the driver",
      from);
}

}  // namespace rocmprobe
